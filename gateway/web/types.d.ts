// Types that all modules share. The API's own are in api.d.ts, which internal/apitypes prints.

/** A game's name in the API's paths. */
type Kind = string;

/** What the games' views have in common. */
interface AnyGame {
  id: string;
  version: number;
  state: matchv1.State;
  match: matchv1.Match;
}

/** What a <parlor-game> tells its frame at the start. */
interface HostSetup {
  /** Whether the site has an address that gives its readers' tokens. */
  hasTokenSource: boolean;
  /** The site's page. */
  pageUrl: string;
  /** Where the site wants shared results and invitations to link to; empty if it has not said. */
  shareUrl: string;
  /** What frames have asked the page to keep. */
  kept: Record<string, unknown>;
}

/** How a <parlor-game> wants its frame to look. */
interface HostLook {
  theme: "light" | "dark";
  /** CSS custom properties; an empty one is unset. */
  properties: Record<string, string>;
}
