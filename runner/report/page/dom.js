// Making elements. Results reach the page only as text nodes, never as markup.
"use strict";

const byId = id => document.getElementById(id);
const range = count => [...Array(count).keys()];
const numeral = number => number.toLocaleString("en");
const counted = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;

// Control characters, and those that reorder text, are written as the terminal writes them.
function printable(text) {
    return text.replace(/\r\n/g, "\n").replace(
        /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
        character => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

// Children may be nested in arrays. Those that are false, null or empty are left out.
function fill(parent, ...children) {
    const content = document.createDocumentFragment();
    for (const child of children.flat(Infinity)) {
        if (child || child === 0)
            content.append(child instanceof Node ? child : printable(String(child)));
    }
    parent.replaceChildren(content);
    return parent;
}

// `form` is a tag and its classes: "div.row.chosen".
function element(form, ...children) {
    const [tag, ...classes] = form.split(".");
    const made = document.createElement(tag);
    made.classList.add(...classes);
    return fill(made, children);
}

function link(form, href, ...children) {
    return Object.assign(element(form, children), {href});
}

function titled(made, title) {
    return Object.assign(made, {title: printable(title)});
}

const paragraph = (text, form = "p") => text && element(form, text);
const block = (text, form = "pre") => element(form, text.trimEnd());
const folded = (title, ...body) => element("details", element("summary", title), body);
