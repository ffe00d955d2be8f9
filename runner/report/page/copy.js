// Blocks of text with a button that copies them.
"use strict";

const COPIED_MILLISECONDS = 1500;

// A page that is served over plain HTTP, or in a frame, has no right to the clipboard's API.
async function copyText(source) {
    try {
        await navigator.clipboard.writeText(source.textContent);
        return true;
    } catch {
        getSelection().selectAllChildren(source);
        return document.execCommand("copy");
    }
}

// What is copied is what is shown, so no control character reaches a terminal.
function copyable(text, form = "pre.wrapped") {
    const source = block(text, form);
    const button = element("button", "Copy");
    button.addEventListener("click", async () => {
        button.textContent = await copyText(source) ? "Copied" : "Selected";
        setTimeout(() => fill(button, "Copy"), COPIED_MILLISECONDS);
    });
    return element("div.copyable", button, source);
}
