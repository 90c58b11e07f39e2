// The form of the generated tables. Offsets and sizes are bytes.

export interface MemberLayout {
  at: number;
  codec: string;
  /** For a list: where its count is. */
  count?: number;
  /** For an optional member: where the flag is that says it is given. */
  flag?: number;
}

export interface StructLayout {
  size: number;
  /** The C function that gives it its defaults. */
  init?: string;
  /** It is also taken as an array of its members, all of which must be given. */
  tuple?: boolean;
  /** The members that each `type` has. */
  variants?: Record<string, string[]>;
  members: Record<string, MemberLayout>;
}

export type Role =
  | "value" // An input, passed by value.
  | "pointer" // An input struct, passed by address. It may be null.
  | "list" // An input list. If no "counted" follows, it must be as long as the last.
  | "changed" // An input list that is returned as the function left it.
  | "counted" // The length of the list before it.
  | "count" // An input: the length of each "outArray".
  | "out" // An output.
  | "outArray" // An output list, as long as the parameter named `count` says.
  | "outList" // An output list whose length the function decides.
  | "capacity" // The room in each "outList".
  | "length" // Where the function puts their length.
  | "returned"; // What a function returns that cannot fail.

export type Parameter = [role: Role, name: string, codec: string];
