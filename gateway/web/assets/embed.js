// Defines <parlor-game>, which shows a game, a leaderboard or an archive in a site's own page. The game runs in a
// frame; this element gives the frame its size, its look, the reader's token and a place to keep things. The frame's
// end of the line is js/net/host.js.

(() => {
  if (customElements.get("parlor-game")) return;

  const script = document.currentScript ?? document.querySelector('script[src$="/embed.js"]');
  const parlor = new URL(".", /** @type {HTMLScriptElement} */ (script).src);

  const LOOK = ["accent", "on-accent", "background", "surface", "text", "font", "radius"].map((name) => `--parlor-${name}`);
  const STORAGE_PREFIX = "parlor.";
  const RENEW_EARLY_MS = 5000;
  const TOKEN_TIMEOUT_MS = 15_000;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  /** The tokens from one of the site's addresses. The elements of a page share them. */
  class TokenSource {
    #url;
    #token = "";
    #renewAt = 0;
    /** @type {Promise<string> | null} */
    #fetching = null;

    /** @param {string} url */
    constructor(url) {
      this.#url = url;
    }

    /**
     * @param {string} refused A token that Parlor no longer takes.
     * @returns {Promise<string>} Empty for a visitor who is not signed in.
     */
    async token(refused) {
      if (Date.now() < this.#renewAt && !(refused && refused === this.#token)) return this.#token;
      return (this.#fetching ??= this.#fetch().finally(() => (this.#fetching = null)));
    }

    async #fetch() {
      const response = await fetch(this.#url, { cache: "no-store", signal: AbortSignal.timeout(TOKEN_TIMEOUT_MS) });
      // Only a visitor who never had a token may play as a guest: a reader's games would otherwise go astray.
      if (response.status === 204 && !this.#token) {
        this.#renewAt = Infinity;
        return "";
      }
      const { token, expireTime } = response.status === 200 ? await response.json() : { token: "", expireTime: "" };
      if (!token) throw new Error(`${this.#url} answered ${response.status}, with no token`);
      this.#token = token;
      this.#renewAt = expireTime ? Date.parse(expireTime) - RENEW_EARLY_MS : Infinity;
      return token;
    }
  }

  /** @type {Map<string, TokenSource>} */
  const tokenSources = new Map();
  /** @type {Set<ParlorGame>} */
  const elements = new Set();
  /** @type {Record<string, unknown>} What the frames keep, in case the page has no storage either. */
  const kept = {};

  function readStorage() {
    try {
      for (const [key, text] of Object.entries(localStorage)) {
        if (key.startsWith(STORAGE_PREFIX)) kept[key.slice(STORAGE_PREFIX.length)] = JSON.parse(text);
      }
    } catch {
      // The values last as long as the page.
    }
    return kept;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  function keep(key, value) {
    kept[key] = value;
    try {
      localStorage.setItem(STORAGE_PREFIX + key, JSON.stringify(value));
    } catch {
      // The value lasts as long as the page.
    }
  }

  class ParlorGame extends HTMLElement {
    static observedAttributes = ["game", "daily", "view", "lang", "token-url", "theme"];

    #frame = document.createElement("iframe");
    #listening = new AbortController();
    #ready = false;

    constructor() {
      super();
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(
        ":host { display: block } :host([hidden]) { display: none }" +
          "iframe { display: block; width: 100%; height: 30rem; border: 0; border-radius: inherit }",
      );
      this.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
    }

    connectedCallback() {
      elements.add(this);
      this.#listening = new AbortController();
      const { signal } = this.#listening;
      addEventListener("message", (event) => this.#hear(event), { signal });
      systemIsDark.addEventListener("change", () => this.restyle(), { signal });
      // A phone's address bar changes the height with every scroll, and the board must not change with it.
      let width = innerWidth;
      const onResize = () => {
        if (innerWidth !== width) this.restyle();
        width = innerWidth;
      };
      addEventListener("resize", onResize, { signal });
      this.#load();
    }

    disconnectedCallback() {
      elements.delete(this);
      this.#listening.abort();
      this.#frame.remove();
    }

    /**
     * @param {string} name
     * @param {string | null} before
     * @param {string | null} now
     */
    attributeChangedCallback(name, before, now) {
      if (!elements.has(this) || before === now) return;
      if (name === "theme") this.restyle();
      else this.#load();
    }

    /** Passes the look on again, for a page that has changed its --parlor-* properties. */
    restyle() {
      if (this.#ready) this.#sendLook();
    }

    // Each address gets a new frame, since a new address in the old one would enter the page's history.
    #load() {
      const game = this.getAttribute("game") ?? "";
      this.#ready = false;
      this.#frame = Object.assign(document.createElement("iframe"), {
        title: this.title || game,
        allow: "share" in navigator ? "clipboard-write; web-share" : "clipboard-write",
        src: this.#address(game),
      });
      this.shadowRoot?.replaceChildren(this.#frame);
    }

    /** @param {string} game */
    #address(game) {
      const language = encodeURIComponent(this.closest("[lang]")?.getAttribute("lang") || "en");
      const view = this.getAttribute("view");
      const url = new URL(`embed/${language}/${view ? "" : "play/"}${encodeURIComponent(view || game)}`, parlor);
      const invitation = new URLSearchParams(location.hash.slice(1));
      if (view) {
        if (game) url.searchParams.set("game", game);
      } else if (this.hasAttribute("daily")) {
        url.searchParams.set("daily", this.getAttribute("daily") || "today");
      } else if (invitation.has(`parlor-${game}`)) {
        url.searchParams.set("game", invitation.get(`parlor-${game}`) ?? "");
        url.hash = `invite=${encodeURIComponent(invitation.get("parlor-invite") ?? "")}`;
      }
      return url.href;
    }

    /** @param {MessageEvent} event */
    async #hear({ source, origin, data }) {
      const frame = this.#frame;
      if (source !== frame.contentWindow || origin !== parlor.origin) return;
      switch (data?.parlor) {
        case "hello":
          this.#sendLook();
          return this.#send("setup", { setup: this.#setup() });
        case "token": {
          const answer = await this.#token(data.refused);
          return frame === this.#frame ? this.#send("answer", { id: data.id, answer }) : undefined;
        }
        case "guest":
          // Several frames may each have made a guest at a first visit. The first one's is everybody's.
          if (!readStorage().guest) keep("guest", data.guest);
          return this.#send("answer", { id: data.id, answer: kept.guest });
        case "keep":
          keep(data.key, data.value);
          for (const other of elements) if (other !== this && other.#ready) other.#send("kept", { key: data.key, value: data.value });
          return;
        case "size":
          frame.style.height = `${data.height}px`;
          frame.title = this.title || data.title;
          return;
        case "ready":
          if (!this.#ready) this.#fire("ready", {});
          this.#ready = true;
          return;
        case "begun":
        case "finished":
          return this.#fire(data.parlor, data.detail);
      }
    }

    /** @returns {HostSetup} */
    #setup() {
      const absolute = (/** @type {string | null} */ url) => (url ? new URL(url, location.href).href : "");
      const [pageUrl, shareUrl] = [location.href.split("#")[0], absolute(this.getAttribute("share-url"))];
      return { hasTokenSource: Boolean(this.getAttribute("token-url")), pageUrl, shareUrl, kept: readStorage() };
    }

    #sendLook() {
      const style = getComputedStyle(this);
      const asked = this.getAttribute("theme") ?? style.colorScheme;
      const dark = asked === "auto" || (asked.includes("light") && asked.includes("dark")) ? systemIsDark.matches : asked.includes("dark");
      const properties = Object.fromEntries(LOOK.map((name) => [name, style.getPropertyValue(name)]));
      /** @type {HostLook} */
      const look = { theme: dark ? "dark" : "light", properties: { ...properties, "--screen-height": `${innerHeight}px` } };
      this.#send("look", { look });
    }

    /**
     * @param {string} refused
     * @returns {Promise<string | null>} Null if the site gave no token.
     */
    async #token(refused) {
      const url = this.getAttribute("token-url") ?? "";
      const source = tokenSources.get(url) ?? new TokenSource(url);
      tokenSources.set(url, source);
      try {
        return await source.token(refused);
      } catch (error) {
        this.#fire("error", { message: String(error) });
        return null;
      }
    }

    /**
     * @param {string} type
     * @param {object} fields
     */
    #send(type, fields) {
      this.#frame.contentWindow?.postMessage({ parlor: type, ...fields }, parlor.origin);
    }

    /**
     * @param {string} name
     * @param {object} detail
     */
    #fire(name, detail) {
      const told = { game: this.getAttribute("game"), ...detail };
      this.dispatchEvent(new CustomEvent(`parlor-${name}`, { detail: told, bubbles: true, composed: true }));
    }
  }

  customElements.define("parlor-game", ParlorGame);
})();
