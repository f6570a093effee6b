// What a site's token lets its reader do. The server enforces that; the page only hides what would be refused.

/** The numbers that the API's enum Scope gives to those that some control needs. A token has a bit for each. */
const SCOPE_NUMBERS = { invite: 2, solve: 5 };

/**
 * Notes the scopes that a token lacks on the page's root, by which the style sheet hides the ways to invite.
 * @param {string} token
 */
export function learnScopes(token) {
  const lacking = Object.entries(SCOPE_NUMBERS).filter(([, number]) => !allows(token, number));
  document.documentElement.dataset.lacks = lacking.map(([name]) => name).join(" ");
}

/** @param {keyof typeof SCOPE_NUMBERS} scope */
export function may(scope) {
  return !document.documentElement.dataset.lacks?.includes(scope);
}

/**
 * @param {string} token
 * @param {number} number
 */
function allows(token, number) {
  try {
    const { scopes } = JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
    return !scopes || Boolean(scopes & (1 << number));
  } catch {
    return true; // The server will say what is wrong with a token that cannot be read.
  }
}
