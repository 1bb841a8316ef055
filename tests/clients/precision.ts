// Compiles only while the generated types are exact. Nothing here runs.

import type { components, operations } from "./yahtzee.js";

type Schemas = components["schemas"];
type Holds<Claim extends true> = Claim;
type Same<A, B> = 0 extends 1 & A ? false : [A, B] extends [B, A] ? true : false;
type WithAction<Union, Action> = Extract<Union, { action: Action }>;

/** The keys that lead, at any depth, to `any`, `unknown` or an object with unnamed keys. */
type Vague<T, Key = "the whole"> = unknown extends T
  ? Key
  : T extends readonly (infer Item)[]
    ? Vague<Item, Key>
    : T extends object
      ? string extends keyof T
        ? Key
        : { [K in keyof T]-?: Vague<T[K], K> }[keyof T]
      : never;
type Optional<T> = { [K in keyof T]-?: undefined extends T[K] ? K : never }[keyof T];
type None<Keys extends never> = Keys;

/** The body of every response of every operation, errors and events included. */
type BodyOf<Response> = Response extends { content: infer Body } ? Body[keyof Body] : never;
type ResponseBody = {
  [Id in keyof operations]: BodyOf<operations[Id]["responses"][keyof operations[Id]["responses"]]>;
}[keyof operations];
type OptionalIn<Union> = Union extends object ? Optional<Union> : never;
type Maps = "Metadata" | "MetadataInput" | "ScoresInput";

export type NothingIsVague = [
  // Only an app knows the keys of its `metadata`.
  None<Exclude<Vague<ResponseBody>, "metadata">>,
  // A request's `scores` takes a box by any of its names as a key.
  None<Exclude<Vague<Schemas[Exclude<keyof Schemas, Maps>]>, "metadata" | "scores">>,
];

export type FieldsAreAlwaysPresent = None<
  OptionalIn<
    ResponseBody | Schemas["Move" | "Choice" | "Player" | "Turn" | "ScoreOption" | "Decision"]
  >
>;

export type UnionsNarrowByAction = [
  Holds<Same<WithAction<Schemas["Move"], "score">["category"], Schemas["Category"]>>,
  Holds<Same<WithAction<Schemas["Move"], "reroll">["thrown"], boolean[] | null>>,
  Holds<Same<WithAction<Schemas["Move"], "undo">["undone"], number>>,
  Holds<Same<Schemas["Move"]["action"], Schemas["GameAction"] | "leave" | "rename" | "write">>,
  Holds<Same<WithAction<Schemas["Choice"], "reroll">["keep_faces"], number[]>>,
  Holds<Same<WithAction<Schemas["Choice"], "score">["points"], number>>,
];

export type WordsAreEnumerated = [
  Holds<Same<Schemas["Game"]["status"], "waiting" | "playing" | "finished">>,
  Holds<Same<Schemas["Player"]["bot"], "perfect" | "casual" | "champion" | null>>,
  Holds<Same<keyof Schemas["Player"]["scores"], Schemas["Category"]>>,
  Holds<Same<Extract<Schemas["Problem"]["code"], "not_your_turn">, "not_your_turn">>,
];

// The checks themselves can fail.
export type VaguenessIsSeen = [
  Holds<Same<Vague<{ list: { deep: unknown }[] | null }>, "deep">>,
  Holds<Same<Vague<{ map: Record<string, number> }>, "map">>,
  Holds<Same<OptionalIn<{ maybe?: number } | { surely: number }>, "maybe">>,
  Holds<Same<Extract<ResponseBody, Schemas["GameEvent"]>, Schemas["GameEvent"]>>,
];
