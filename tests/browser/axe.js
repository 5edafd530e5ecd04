// Returns axe's serious and critical findings. Contrast is slow to check, so each text style is checked once.
({
  async run(context, rules) {
    const options = { runOnly: rules, selectors: false, elementRef: true };
    const results = await axe.run(context, options);
    const faults = results.violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`),
    );
    return { faults, passed: results.passes.flatMap(({ nodes }) => nodes.map(({ element }) => element)) };
  },

  async structure() {
    const isWanted = ({ id, enabled, impact, tags }) =>
      enabled &&
      ["serious", "critical"].includes(impact) &&
      !tags.includes("experimental") &&
      id !== "color-contrast";
    const rules = axe._audit.rules.filter(isWanted).map(({ id }) => id);
    return (await this.run({ exclude: [".world"] }, rules)).faults;
  },

  /** Checks the contrast of each new "look": a text's colour and size, and all that is painted behind it. */
  async contrast(known) {
    const behind = new Map([[null, ""]]);
    const paintOf = (element) => {
      if (!behind.has(element)) {
        const { backgroundColor, backgroundImage, opacity, filter } = getComputedStyle(element);
        const paint = [backgroundColor, backgroundImage, opacity, filter].join();
        behind.set(
          element,
          (paint === "rgba(0, 0, 0, 0),none,1,none" ? "" : paint) + paintOf(element.parentElement),
        );
      }
      return behind.get(element);
    };
    const looks = new Map();
    const top = document.querySelector("dialog[open]") ?? document.body;
    for (const element of top.querySelectorAll(
      ":not(svg, svg *, :disabled, :disabled *, .unseen, .unseen *, .skips *)",
    )) {
      const hasWords =
        element.value || [...element.childNodes].some(({ data }) => /[\p{L}\d]/u.test(data ?? ""));
      if (hasWords && element.checkVisibility()) {
        const { color, fontSize, fontWeight } = getComputedStyle(element);
        const isLarge = Number.parseFloat(fontSize) >= (fontWeight >= 700 ? 18.67 : 24);
        const look = [color, isLarge, paintOf(element)].join();
        if (!known.includes(look)) looks.set(look, [...(looks.get(look) ?? []), element].slice(0, 3));
      }
    }
    if (!looks.size) return { faults: [], sound: [] };
    const { faults, passed } = await this.run([...looks.values()].flat(), ["color-contrast"]);
    return {
      faults,
      sound: [...looks.keys()].filter((look) => looks.get(look).some((one) => passed.includes(one))),
    };
  },
});
