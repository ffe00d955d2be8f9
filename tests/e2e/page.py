"""report.html as a user meets it: what can be seen, and what clicks and keys do."""

SHOWN = """
    const shown = (selector, within = document) => [...within.querySelectorAll(selector)].filter(
        each => each.checkVisibility({visibilityProperty: true}));
    const label = each => each.ariaLabel ?? each.id;
"""


class Page:
    def __init__(self, browser):
        self.browser = browser

    def script(self, text, *arguments):
        return self.browser.script(SHOWN + text, *arguments)

    def settle(self):
        """Lets the events that an action queued be handled."""
        self.script("return new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def open(self, folder, anchor=""):
        self.browser.visit((folder / "report.html").as_uri() + anchor)
        self.settle()

    def back(self):
        self.browser.back()
        self.settle()

    def click(self, selector):
        x, y = self.script("""
            const [target] = shown(arguments[0]);
            target.scrollIntoView({block: "nearest"});
            const box = target.getClientRects()[0];
            return [box.x + box.width / 2, box.y + box.height / 2];""", selector)
        self.browser.act({"type": "pointer", "id": "mouse", "actions": [
            {"type": "pointerMove", "x": int(x), "y": int(y), "duration": 0},
            {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]})
        self.settle()

    def type(self, keys, holding=None):
        strokes = [(kind, key) for key in keys for kind in ("keyDown", "keyUp")]
        if holding:
            strokes = [("keyDown", holding), *strokes, ("keyUp", holding)]
        self.browser.act({"type": "key", "id": "keyboard", "actions": [
            {"type": kind, "value": key} for kind, key in strokes]})
        self.settle()

    def search(self, text):
        """As if the text were pasted, which is quicker than typing it."""
        self.script("""
            const [box] = shown("#search");
            box.focus();
            box.select();
            document.execCommand("insertText", false, arguments[0]);""", text)
        return self.names()

    def select(self, name, text):
        self.script("""
            const [menu] = shown(arguments[0]);
            [...menu.options].find(option => option.text === arguments[1]).selected = true;
            menu.dispatchEvent(new Event("change"));""", f"#{name}", text)
        return self.names()

    def view(self, name):
        self.click(f"#views a[href^='#{name}']")
        return self.texts(f"#view-{name}")[0]

    def title(self):
        return self.script("return document.title")

    def texts(self, selector):
        return self.script("return shown(arguments[0]).map(each => each.textContent)", selector)

    def names(self):
        return self.texts(".name")

    def panel(self):
        return "".join(self.texts("#result"))

    def value(self, selector):
        return self.script("return shown(arguments[0])[0].value", selector)

    def table(self, selector, rows="tr"):
        return self.script("return shown(arguments[0]).map(row => [...row.cells].map("
                           "cell => cell.textContent))", f"{selector} {rows}")

    def boxes(self, selector):
        return self.script(
            "return shown(arguments[0]).map(each => each.getBoundingClientRect().toJSON())",
            selector)

    def in_view(self, selector):
        """For each element, whether it is all in the window, with nothing over its middle."""
        return self.script("""
            return shown(arguments[0]).map(each => {
                const {left, right, top, bottom} = each.getBoundingClientRect();
                const topmost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
                return left >= 0 && right <= innerWidth && top >= 0 && bottom <= innerHeight &&
                    each.contains(topmost);
            });""", selector)

    def clipped(self, selector):
        """The elements that are too narrow for their content, or hide a line of it."""
        return self.script("""
            return shown(arguments[0]).filter(each => each.scrollWidth > each.clientWidth ||
                (getComputedStyle(each).overflowY === "hidden" &&
                 each.scrollHeight > each.clientHeight + 4)).map(label);""", selector)

    def focus(self):
        return self.script("return label(document.activeElement)")

    def focus_path(self, keys):
        """All that gets the focus as the keys are typed."""
        self.script("""
            document.body.dataset.path = "";
            document.addEventListener(
                "focusin", event => document.body.dataset.path += `${label(event.target)}\\n`);""")
        self.type(keys)
        return self.script("return document.body.dataset.path").splitlines()
