// Types that all modules share. The API's own are in api.d.ts, which internal/apitypes prints.

/** A game's name in the API's paths. */
type Kind = "mastermind" | "memory" | "connect4" | "sudoku";

/** What the four games' views have in common. */
interface AnyGame {
  id: string;
  version: number;
  state: matchv1.State;
  match: matchv1.Match;
}
