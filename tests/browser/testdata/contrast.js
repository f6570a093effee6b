// Lists the texts on the page whose contrast with what lies behind them is below WCAG AA.
(() => {
  const parse = (colour) => {
    const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g).map(Number);
    // A mixed colour is given as color(srgb …), with channels from 0 to 1.
    const scale = colour.startsWith("color(") ? 255 : 1;
    return { channels: [red, green, blue].map((channel) => channel * scale), alpha };
  };
  const over = ({ channels, alpha }, below) => channels.map((channel, at) => channel * alpha + below[at] * (1 - alpha));
  const grounds = new Map([[null, [255, 255, 255]]]);
  const behind = (element) => {
    if (!grounds.has(element)) grounds.set(element, over(parse(getComputedStyle(element).backgroundColor), behind(element.parentElement)));
    return grounds.get(element);
  };
  const luminance = (channels) => {
    const [red, green, blue] = channels.map((c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };

  // WCAG exempts pictures and controls that are out of use.
  const exempt = "svg, .unseen, .button[aria-disabled=true]";
  const faults = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    if (!data.trim() || !element.checkVisibility({ visibilityProperty: true }) || element.closest(exempt)) continue;
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    const ground = behind(element);
    const [dark, light] = [over(parse(color), ground), ground].map(luminance).sort((a, b) => a - b);
    const ratio = (light + 0.05) / (dark + 0.05);
    const large = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.67 : 24);
    if (ratio < (large ? 3 : 4.5)) faults.push(`"${data.trim()}" has a contrast of ${ratio.toFixed(2)}`);
  }
  return faults;
})()
