// The result of evaluating a selector or a condition. A static reader cannot decide every one, and some depend on
// the user, so there are five results. They are ordered: `and` is `Math.max`, and `or` is `Math.min`.

export enum Match {
  Always,
  /** True until the user interacts with the page, like `:not(:hover)`. */
  AtRest,
  Unknown,
  /** False until the user interacts with the page, like `:hover`. */
  OnInteraction,
  Never,
}

export function toMatch(isTrue: boolean): Match {
  return isTrue ? Match.Always : Match.Never
}

export function negateMatch(match: Match): Match {
  return Match.Never - match
}
