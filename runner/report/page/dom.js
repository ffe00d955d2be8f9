// What the other scripts share. Results reach the page only as text nodes, never as markup.
"use strict";

const byId = id => document.getElementById(id);
const readData = id => JSON.parse(byId(id).textContent);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// `form` is a tag and its classes: "div.row.chosen". Children that are false or null are left out.
function element(form, ...children) {
    const [tag, ...classes] = form.split(".");
    const made = document.createElement(tag);
    made.classList.add(...classes.filter(Boolean));
    made.append(...children.flat().filter(child => child || child === 0));
    return made;
}

function button(form, action, ...children) {
    const made = element(`button.${form}`, ...children);
    made.type = "button";
    made.addEventListener("click", action);
    return made;
}

function titled(made, title) {
    made.title = title;
    return made;
}

// Control characters, and those that reorder text, are written as the terminal writes them.
function printable(text) {
    return String(text).replace(/\r\n/g, "\n").replace(
        /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
        character => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}
