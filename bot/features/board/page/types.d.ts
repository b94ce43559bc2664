/** What the server sends. `web/state.py`, `web/panels.py` and `web/files.py` make it. */

export type Square = [x: number, y: number];
/** A patch, its orientation, and the top left corner of the box around it. Patch 0 is leather. */
export type Piece = [patch: number, face: number, x: number, y: number];
export type Run = [kind: "text" | "small" | "bold" | "name" | "bold name", text: string] | [kind: "seat" | "date", value: number];
export type Line = Run[];

export interface Face {
  size: Square;
  squares: Square[];
  /** The square that goes where a player taps. */
  pin: Square;
  matrix: number[];
  /** The faces that follow from this one. */
  rotate: number;
  flip: number;
}

export interface Patch {
  price: [cost: number, time: number, income: number];
  picture: string;
  told: string;
  faces: Face[];
}

/** What never changes in a game. */
export interface Kit {
  side: number;
  lastSpace: number;
  paydays: number[];
  patches: Record<number, Patch>;
}

export interface Player {
  name: string;
  figures: [buttons: number, income: number, empty: number];
  space: number;
  tile: number;
  headStart: number;
  /** The squares that their fullest 7×7 lacks, while the tile is to be had. */
  gap: number | null;
  sewn: Piece[];
  /** How many of those were there at the other player's last move. */
  known: number;
  told: string;
}

/** A patch that can't be bought has only its obstacle. */
export interface Choice {
  obstacle?: string;
  suggestions?: Piece[];
  space?: number;
  outlook?: Line[];
  earns?: number;
}

export interface State {
  kit: string;
  version: number;
  /** Counts the changes of position. A deed names the step that its player saw. */
  step: number;
  me: number | null;
  /** Null while no move can be made. */
  mover: number | null;
  heading: Line[];
  players: Player[];
  onTop: number;
  leather: number[];
  track: string;
  coming: number[];
  offered: number;
  /** Each seat's seconds when this was sent, and whose are running. */
  clock: { left: (number | null)[]; runs: number | null };
  moves: number;
  recent: { seat: number; told: Line; paid: number; earned: number }[];
  turn: Line[];
  notices: Line[];
  request: string | null;
  /** The deeds to offer, besides moves and plans. */
  can: string[];
  /** On my turn. Covering all the squares of an entry in `tile` wins it. */
  choices: { patches: Record<number, Choice>; pass: Choice | null; tile: Square[][] } | null;
  plan: { laid: Piece[]; steps: Line[]; most: number } | null;
  result: { winner: number | null; told: Line[]; nextLevel: { level: number; label: string } | null } | null;
  /** Only in a study, where `me` is whoever is to move. `web/study/state.py` makes it. */
  study?: Study;
}

/** After so many of the game's moves comes a line of one's own, with four characters for a move. */
export interface Place {
  at: number;
  line: string;
  solving: boolean;
  /** The move that follows in the branch. */
  then?: string;
}

export interface Study extends Place {
  total: number;
  where: string;
  /** The first player's, before each move and after the last. Empty until the review is done. */
  margins: number[];
  marks: [at: number, seat: number, loss: number][];
  /** Those for this viewer to solve, in order. */
  mistakes: number[];
  /** Up to three, and the move that follows if it loses points. A pass has no piece. */
  best: { label: string; worth: string; piece: Piece | null; blamed: boolean }[];
  /** The search goes no deeper. */
  final: boolean;
  /** Whether the move that is told of loses nothing, once that is known. */
  right: boolean | null;
  told: Line[];
}

export interface PanelButton {
  label?: string;
  lines?: Line[];
  style?: string;
  do?: string;
  go?: string;
  /** For a hint: the step that it is for, and its patch unless it is a pass. */
  step?: number;
  piece?: Piece;
}

export interface Panel {
  lines: Line[];
  buttons: PanelButton[];
}

export interface About {
  language: string;
  files?: string;
  signedIn?: boolean;
  table?: string | null;
}

/** An empty one is a heartbeat. */
export interface Message {
  about?: About;
  state?: State;
  /** In place of a state. After a `final` one, the page doesn't connect again. */
  screen?: Panel;
  final?: boolean;
  /** The id of the deed that this answers. */
  done?: string;
  refused?: Line[];
  panel?: Panel;
  go?: string;
  reconnect?: boolean;
}

export interface Deed {
  do: string;
  id?: string;
  step?: number;
  piece?: Piece;
  level?: number;
  place?: Place;
  about?: string;
}

/** The patch that the player has picked up. Without a `centre`, it is not on the quilt yet. */
export interface Hand {
  patch: number;
  face: number;
  centre: Square | null;
}
