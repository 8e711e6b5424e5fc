"""What axe-core finds wrong with a page."""

from axe_playwright_python.sync_playwright import Axe

# Contrast is most of axe-core's work, so text is not measured if its like has passed in this tab: text with the same
# tag, classes, colour and font on the same layers. A layer is an ancestor that is painted, or that is out of its place.
REMEMBER_CONTRAST = """() => {
    const passed = new Set(), known = new WeakMap();
    const layers = node => {
        if (!node) return "";
        if (known.has(node)) return known.get(node);
        const {backgroundColor, backgroundImage, opacity, position} = getComputedStyle(node.actualNode);
        const box = node.boundingClientRect, {left, right, top, bottom} = (node.parent ?? node).boundingClientRect;
        const isOut = /absolute|fixed/.test(position)
            || box.left < left || box.right > right || box.top < top || box.bottom > bottom;
        const layer = `${backgroundColor} ${backgroundImage} ${opacity} ${isOut && node.attr("class")};`;
        known.set(node, layers(node.parent) + (layer == "rgba(0, 0, 0, 0) none 1 false;" ? "" : layer));
        return known.get(node);
    };
    const likeness = (part, node) => {
        const {color, fontSize, fontWeight, textShadow} = getComputedStyle(part);
        return [layers(node), part.tagName, part.classList, color, fontSize, fontWeight, textShadow].join("|");
    };
    const hasText = part => "value" in part || [...part.childNodes].some(each => each.data?.trim());
    const rule = axe._audit.rules.find(rule => rule.id == "color-contrast"), check = axe._audit.checks[rule.id];
    const {matches} = rule, {evaluate} = check;
    rule.matches = (part, node) => hasText(part) && !passed.has(likeness(part, node)) && matches(part, node);
    check.evaluate = function (part, options, node) {
        const key = likeness(part, node), verdict = passed.has(key) || evaluate.call(this, part, options, node);
        // It also passes what is out of sight.
        if (verdict && axe.commons.dom.isVisibleOnScreen(node)) passed.add(key);
        return verdict;
    };
}"""

# Parts are of one kind if their markup and looks are the same, and so are those of their ancestors. Words do not count.
NEW_PARTS = """(() => {
    const numbers = new Map(), passed = new Set();
    const said = (part, {name, value}) => {
        if (/^(for|aria-(controls|describedby|labelledby|owns))$/.test(name)) return !!document.getElementById(value);
        return /^(class|role|type|tabindex|aria-(?!label).*)$/.test(name) ? value : !!value.trim();
    };
    const kindOf = (part, above) => {
        const {color, background, opacity, font} = getComputedStyle(part);
        const markup = [part.tagName, ...[...part.attributes].map(each => [each.name, said(part, each)])];
        const holds = [!!part.textContent.trim(), !!part.children.length];
        const key = [above, markup, holds, color, background, opacity, font].join();
        return numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
    };
    // Gives the outermost parts that hold a kind which has not passed, and a function to call if they pass.
    window.newParts = roots => {
        const kinds = [], holders = new Set();
        const visit = (part, above, holder) => {
            if (!part.checkVisibility() && getComputedStyle(part).display != "contents") return;
            const kind = kindOf(part, above);
            if (!passed.has(kind)) {
                kinds.push(kind);
                // Some rules ask what these hold.
                holders.add(holder.closest("[aria-hidden], [role], button, a") ?? holder);
            }
            for (const child of part.children) visit(child, kind, part);
        };
        for (const root of roots) visit(root, "", root);
        const isInner = part => part && (holders.has(part) || isInner(part.parentElement));
        const outermost = [...holders].filter(part => !isInner(part.parentElement));
        return [outermost, () => kinds.forEach(each => passed.add(each))];
    };
})()"""

# Of the rules, only the one about scrolling goes by sizes. The rest can only find more in a new kind of part.
SERIOUS_FAULTS = """async ([within, onlyNew]) => {
    const isSerious = each => ["serious", "critical"].includes(each.impact ?? "serious");
    const minor = axe._audit.rules.filter(rule => !isSerious(rule)).map(rule => [rule.id, {enabled: false}]);
    const run = async (context, options) => context.length === 0 ? [] :
        (await axe.run(context, {resultTypes: ["violations"], ...options})).violations.filter(isSerious).flatMap(
            fault => fault.nodes.map(node => `${fault.id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
    const scope = within ?? "body", [parts, notePass] = newParts(document.querySelectorAll(scope));
    const found = await run(onlyNew ? parts : within ?? document, {rules: Object.fromEntries(minor)});
    if (!found.length) notePass();
    if (!onlyNew) return found;
    const scrolls = part => (part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight)
        && /auto|scroll/.test(getComputedStyle(part).overflow) && !parts.some(each => each.contains(part));
    const scrolling = [...document.querySelectorAll(`${scope}, ${scope} *`)].filter(scrolls);
    return [...found, ...await run(scrolling, {runOnly: ["scrollable-region-focusable"]})];
}"""

# axe-core passes over what cannot be seen, and the admin's tests paint nothing unless asked.
WHILE_PAINTED = """asked => {
    const paint = is => document.documentElement.toggleAttribute("painted", is);
    paint(true);
    return (%s)(asked).finally(() => paint(false));
}"""


def serious_faults(page, within=None, only_new=False):
    """What axe-core finds, once nothing is fading in or out. `only_new` spares the kinds of part that passed before."""
    page.wait_for_function(
        "document.getAnimations().every(each => each.playState != 'running' || each.effect.getTiming().iterations > 1)"
        "&& !document.querySelector('[class*=-enter-active], [class*=-leave-active]')"
    )
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
        page.evaluate(REMEMBER_CONTRAST)
        page.evaluate(NEW_PARTS)
    return page.evaluate(WHILE_PAINTED % SERIOUS_FAULTS, [within, only_new])
