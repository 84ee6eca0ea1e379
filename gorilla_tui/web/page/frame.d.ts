// Generated from ../frame.py. A key that has its default value is left out.

type Order = { type: string } & Record<string, unknown>;

interface Line {
  text: string;
  mood?: string;
}

interface Button {
  label: string;
  keys?: string;
  do?: Order;
  opens?: string;
  note?: string;
  picture?: string;
  lit?: boolean;
  off?: boolean;
  stays?: boolean;
  switch?: string;
  pointed?: boolean;
  about?: string;
  lang?: string;
}

interface Sheet {
  title: string;
  text: string;
  buttons: Button[];
  offered?: string;
}

interface Lesson {
  text: string;
  done: number;
  of: number;
  passed: boolean;
  picture: string;
}

interface Seat {
  number: number;
  button: Button;
  count?: number;
  countdown?: string;
  badge?: Line;
  turn?: boolean;
  mark?: string;
  away?: boolean;
  mine?: boolean;
}

interface Bar {
  name: string;
  time: string;
  whole: number;
  counted: number;
  lost: boolean;
  face: string;
  won: boolean;
}

interface Finish {
  title: string;
  bars: Bar[];
  notes: string[];
}

interface Flight {
  picture: string;
  source: string;
  target: string;
  start: number;
  end: number;
}

interface Clock {
  left: number;
  urgent: boolean;
}

interface Board {
  direction: number;
  game: string;
  clock: Clock | null;
  draw: Button;
  top: Button | null;
  hint: string;
  ribbon: Line | null;
  interruption: Sheet | null;
  finish: Finish | null;
  flights: Flight[];
  story: [number, string][];
  alerts: string[];
}

interface Race {
  id: string;
  due: number;
  slapper: boolean;
  advice: Line;
  call: Button | null;
}

interface Row {
  cells: string[];
  mood?: string;
  face?: string;
}

interface Period {
  title: string;
  rows: Row[];
  note: string;
}

interface Frame {
  stage: string;
  title?: string;
  line?: Line;
  notice?: Line;
  picture?: string;
  prize?: string;
  champion?: boolean;
  praise?: string;
  winner?: string;
  name?: string;
  say?: string;
  lesson?: Lesson;
  question?: Sheet;
  invitation?: Button;
  come_back?: Button;
  language?: Button;
  names?: string[];
  may_race_soon?: boolean;
  animals?: Button[];
  ways?: Button[];
  address?: string;
  invites?: boolean;
  summary?: string;
  seats?: Seat[];
  board?: Board;
  hand?: Button[];
  scores?: Row[];
  standings?: Period[];
  options?: Button[];
  buttons?: Button[];
  keys?: Button[];
  sheets?: Record<string, Sheet>;
}

interface RulePage {
  title: string;
  card: string;
  beside: [string, string][];
  text: string;
}

interface Hello {
  language: string;
  words: Record<string, string>;
  rules: RulePage[];
  sounds: string[];
  name_columns: number;
}
