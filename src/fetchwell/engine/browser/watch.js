// Runs before a page's own scripts and notes the work that they schedule. A page can lie to it, which only
// changes how long we wait.
(() => {
  const { Math, NodeFilter, Reflect, ShadowRoot, Text, getComputedStyle } = window; // a page may reuse these names
  const now = performance.now.bind(performance);
  const due = new Map();
  let openEnded = false;

  const after = (owner, name, note) => {
    owner[name] = new Proxy(owner[name], {
      apply(target, self, args) {
        const result = Reflect.apply(target, self, args);
        note(result, ...args);
        return result;
      },
    });
  };

  const watch = (start, stop, kind, { timed, repeats }) => {
    window[start] = new Proxy(window[start], {
      apply(target, self, [callback, ...rest]) {
        if (typeof callback !== "function") return Reflect.apply(target, self, [callback, ...rest]);
        const delay = (timed && Number(rest[0])) || 0;
        const run = function (...args) {
          if (repeats) note();
          else due.delete(key);
          return callback.apply(this, args);
        };
        const id = Reflect.apply(target, self, [run, ...rest]);
        const key = kind + id;
        const note = () => due.set(key, { at: now() + delay, once: timed && !repeats });
        note();
        return id;
      },
    });
    after(window, stop, (_, id) => due.delete(kind + id));
  };
  watch("setTimeout", "clearTimeout", "timer", { timed: true });
  watch("setInterval", "clearInterval", "timer", { timed: true, repeats: true });
  watch("requestAnimationFrame", "cancelAnimationFrame", "frame", {});
  watch("requestIdleCallback", "cancelIdleCallback", "idle", {});

  // Observers first report after the next frame, which lazy components wait for.
  for (const observer of [IntersectionObserver, ResizeObserver]) {
    after(observer.prototype, "observe", () => requestAnimationFrame(() => setTimeout(() => {})));
  }

  // These answer when they like.
  const noteOpenEnded = () => (openEnded = true);
  window.navigation?.addEventListener("navigate", (event) => event.destination.sameDocument || noteOpenEnded());
  after(IDBFactory.prototype, "open", noteOpenEnded);
  for (const name of ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]) {
    if (window.WebAssembly) after(WebAssembly, name, noteOpenEnded);
  }
  for (const name of ["Worker", "SharedWorker", "WebSocket", "EventSource"]) {
    if (!window[name]) continue;
    window[name] = new Proxy(window[name], { construct: (...args) => noteOpenEnded() && Reflect.construct(...args) });
  }

  // A service worker would spend the render's requests on a visit that never comes.
  if (window.ServiceWorkerContainer) {
    ServiceWorkerContainer.prototype.register = () => Promise.reject(new DOMException("Denied", "SecurityError"));
  }

  const BARE_CHARS = 25;
  const LITTLE_CHARS = 1000;
  const NEVER = 1e9;
  const PLACEHOLDER = /^(loading|please wait)\b.{0,30}$|^.{2,30}(\.\.\.|…)$/i;
  const UNSHOWN = new Set(["script", "style", "noscript", "template"]);
  const mix = (digest, text) => {
    for (let i = 0; i < text.length; i++) digest = (Math.imul(digest, 31) + text.charCodeAt(i)) | 0;
    return digest;
  };

  const look = () => {
    let text = 0, wording = 0, chars = 0, placeholder = false;
    const roots = document.body ? [document.body] : [];
    for (const root of roots) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
      for (let node = root; node; node = walker.nextNode()) {
        if (node.shadowRoot instanceof ShadowRoot) roots.push(node.shadowRoot);
        const words = node instanceof Text && node.data.trim();
        if (!words || UNSHOWN.has(node.parentNode.localName)) continue;
        // Style is asked for only while it can decide whether the page is bare.
        if (chars < LITTLE_CHARS) {
          const box = node.parentElement;
          if (box && !box.checkVisibility() && getComputedStyle(box).display !== "contents") continue;
          placeholder ||= PLACEHOLDER.test(words);
        }
        chars += words.length;
        text = mix(text, words);
        wording = mix(wording, words.replace(/\d+/g, "0"));
      }
    }
    placeholder ||= document.querySelector("[aria-busy=true]") !== null;
    let wakes = openEnded ? 0 : NEVER, fills = NEVER;
    for (const { at, once } of due.values()) {
      wakes = Math.min(wakes, at);
      if (once && chars < LITTLE_CHARS) fills = Math.min(fills, at);
    }
    const secondsTo = (moment) => Math.max(0, moment - now()) / 1000;
    const bare = chars < BARE_CHARS || (placeholder && chars < LITTLE_CHARS);
    return [text, wording, +bare, +(document.readyState !== "complete"), secondsTo(wakes), secondsTo(fills)].join(" ");
  };
  Object.defineProperty(window, "__fetchwellLook", { value: look });
})();
