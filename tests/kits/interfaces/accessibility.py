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

# A rule that `again` leaves out goes by markup and colours, so it can only find more in what looks different.
SERIOUS_FAULTS = """async ([within, again]) => {
    const isSerious = each => ["serious", "critical"].includes(each.impact ?? "serious");
    const minor = axe._audit.rules.filter(rule => !isSerious(rule)).map(rule => [rule.id, {enabled: false}]);
    const run = async (context, options) =>
        (await axe.run(context, {resultTypes: ["violations"], ...options})).violations.filter(isSerious).flatMap(
            fault => fault.nodes.map(node => `${fault.id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
    const looks = part => {
        const {color, background, opacity, font} = getComputedStyle(part);
        return [color, background, opacity, font].join();
    };
    const rules = Object.fromEntries(minor), before = window.looksChecked;
    const shown = [...document.querySelectorAll(`${within ?? "body"} *`)].filter(part => part.checkVisibility());
    window.looksChecked = new Map(shown.map(part => [part, looks(part)]));
    if (!again) return run(within ?? document, {rules});
    const changed = new Set(shown.filter(part => before.get(part) != looksChecked.get(part)));
    const outermost = [...changed].filter(part => !changed.has(part.parentElement));
    const found = outermost.length ? await run(outermost, {rules}) : [];
    return [...found, ...await run(within ?? document, {runOnly: ["scrollable-region-focusable"]})];
}"""

# axe-core passes over what cannot be seen, and the admin's tests paint nothing unless asked.
WHILE_PAINTED = """asked => {
    const paint = is => document.documentElement.toggleAttribute("painted", is);
    paint(true);
    return (%s)(asked).finally(() => paint(false));
}"""


def serious_faults(page, within=None, again=False):
    """What axe-core finds, once nothing is fading in or out. `again` is for the same page at another width."""
    page.wait_for_function(
        "document.getAnimations().every(each => each.playState != 'running' || each.effect.getTiming().iterations > 1)"
        "&& !document.querySelector('[class*=-enter-active], [class*=-leave-active]')"
    )
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
        page.evaluate(REMEMBER_CONTRAST)
    return page.evaluate(WHILE_PAINTED % SERIOUS_FAULTS, [within, again])
