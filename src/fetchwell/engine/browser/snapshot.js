// Writes the page as it is shown: shadow roots in place, and the computed styles that can hide an element inline,
// for the converter to judge as it judges a static page. It runs in a world that the page's scripts cannot touch.
(maxChars) => {
  const names = (list) => new Set(list.split(" "));
  const VOID = names("area base br col embed hr img input link meta source track wbr");
  const DROPPED = names("style noscript template");
  const CHILDLESS = names("iframe noembed noframes");
  const TABLE_PARTS = {
    tr: names("table thead tbody tfoot"),
    td: names("tr"),
    th: names("tr"),
  };
  const ENDS_PARAGRAPH =
    "address,article,aside,blockquote,details,div,dl,fieldset,figure,footer,form,h1,h2,h3,h4,h5,h6,header,hr,li," +
    "main,nav,ol,p,pre,section,table,ul";
  const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  const escape = (text) => text.replace(/[&<>"]/g, (character) => ESCAPES[character]);
  // A form's fields mask its properties of the same name.
  const get = (node, name) => Reflect.get(Element.prototype, name, node);
  const call = (node, name, ...args) => Element.prototype[name].apply(node, args);

  const finishAnimations = (root) => {
    for (const animation of root.getAnimations()) {
      if (animation.playbackRate && Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
  };

  const INHERITED = ["visibility", "font-size", "color"];
  const KEPT_INLINE = ["font-weight", "font-style", "text-decoration", "text-align", "vertical-align", "white-space"];

  // The declarations that bear on whether an element is seen. `above` names the inherited ones that hide its parent.
  const declarationsOf = (element, above) => {
    const style = getComputedStyle(element);
    const map = call(element, "computedStyleMap"); // unlike `style`, it leaves `auto` as it is
    const found = KEPT_INLINE.map((name) => [name, Reflect.get(HTMLElement.prototype, "style", element)[name]]);
    const add = (...names) => found.push(...names.map((name) => [name, String(map.get(name))]));
    const addUnless = (usual, ...names) => add(...names.filter((name) => style.getPropertyValue(name) !== usual));

    const namedHidden = call(element, "matches", "[hidden],[class*=hidden],[class*=none],[class*=invisible]");
    if (namedHidden || style.display === "none") add("display");
    if (style.contentVisibility === "hidden" && element.hidden !== "until-found") add("content-visibility");
    if (style.opacity < 0.5) add("opacity"), addUnless("0s", "transition-duration"), addUnless("auto", "will-change");
    if (style.position !== "static") add("position", "left", "top", "right", "clip");
    if (style.overflowY === "hidden") {
      add("overflow-y", "height", "max-height", "width", "max-width");
      addUnless("0px", "padding-top", "padding-bottom");
    }
    addUnless("none", "clip-path", "filter", "transform");
    add(...["text-indent", "margin-left", "margin-top"].filter((name) => String(map.get(name)).startsWith("-")));

    const hides = {
      visibility: style.visibility !== "visible",
      "font-size": parseFloat(style.fontSize) < 2,
      color: /^rgba.*, 0\)$/.test(style.color) || style.color === style.backgroundColor || style.color === above.color,
    };
    const hiding = Object.fromEntries(INHERITED.map((name) => [name, hides[name] && style.getPropertyValue(name)]));
    add(...INHERITED.filter((name) => hiding[name] !== (above[name] ?? false) || (name === "font-size" && hides[name])));
    if (hides.color && !above.color) {
      add("background-color");
      if (style.backgroundImage !== "none") found.push(["background-image", "url()"]);
      addUnless("border-box", "background-clip");
      addUnless("0px", "-webkit-text-stroke-width");
    }
    const asWritten = (value) => value.replace("scale(0, 0)", "scale(0)").replace("circle(0px)", "circle(0)");
    const written = found.filter(([, value]) => value && value !== "auto");
    return [written.map(([name, value]) => `${name}:${asWritten(value)}`).join(";"), hiding];
  };

  // MathML that is kept for screen readers is the formula's source, and <meta> is data.
  const isStyled = (element, name) =>
    element instanceof HTMLElement &&
    (name === "img" || !VOID.has(name)) &&
    !(get(element, "firstElementChild") instanceof MathMLElement);

  // Scripts can nest elements in ways that a parser would undo, and make blocks of names that it takes for inline.
  const parsableName = (element, name, parentName) => {
    if (name === "p" && call(element, "querySelector", ENDS_PARAGRAPH)) return "div";
    if (Object.hasOwn(TABLE_PARTS, name) && !TABLE_PARTS[name].has(parentName)) return "div";
    if (name.includes("-") && get(element, "shadowRoot") && !/^inline|^contents/.test(getComputedStyle(element).display)) {
      return "div";
    }
    return name === "xmp" || name === "plaintext" ? "pre" : name;
  };

  const shownChildren = (element) => {
    const shadow = get(element, "shadowRoot");
    if (shadow) finishAnimations(shadow);
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return assigned.length ? assigned : shadow ? shadow.childNodes : get(element, "childNodes");
  };

  const startTag = (element, name, style) => {
    const attributes = [...get(element, "attributes")].filter((attribute) => attribute.name !== "style");
    if (style) attributes.push({ name: "style", value: style });
    return `<${name}${attributes.map(({ name, value }) => ` ${name}="${escape(value)}"`).join("")}>`;
  };

  finishAnimations(document);
  let html = "<!doctype html>";
  const stack = document.documentElement ? [[document.documentElement, "", {}]] : [];
  while (stack.length && html.length <= maxChars) {
    const [node, parentName, above] = stack.pop();
    if (typeof node === "string") html += node;
    else if (node instanceof Text) html += escape(node.data);
    else if (node instanceof HTMLScriptElement) {
      if (/ld\+json|^math\//i.test(node.type)) {
        html += `${startTag(node, "script")}${node.text.replace(/<(?=\/script|!--)/gi, "\\u003c")}</script>`;
      }
    } else if (node instanceof Element) {
      const original = get(node, "localName");
      if (DROPPED.has(original) || original === "script") continue;
      const styled = isStyled(node, original) && original !== "head" && parentName !== "head";
      const [style, hiding] = styled ? declarationsOf(node, above) : ["", above];
      const name = parsableName(node, original, parentName);
      // A slot is no box of its own, and would part a list from its items.
      const unwrapped = name === "slot" && getComputedStyle(node).display === "contents";
      if (!unwrapped) {
        html += startTag(node, name, style) + (name === "pre" ? "\n" : ""); // a parser drops the first line end
        if (VOID.has(name)) continue;
        stack.push([`</${name}>`]);
      }
      const children = CHILDLESS.has(name) ? [] : shownChildren(node);
      for (let i = children.length; i--; ) stack.push([children[i], unwrapped ? parentName : name, unwrapped ? above : hiding]);
    }
  }
  return { url: location.href, html: html.slice(0, maxChars).toWellFormed(), truncated: html.length > maxChars };
}
