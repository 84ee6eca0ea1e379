// Generated from ../page_content.py. A key that has its default value is left out.

type PageRequest = { type: string } & Record<string, unknown>;

interface PageLine {
  text: string;
  mood?: string;
}

interface PageLayer {
  picture: string;
  box: [number, number, number, number];
  style?: string;
}

interface PageDrawing {
  width: number;
  height: number;
  layers: PageLayer[];
}

interface PageButton {
  label: string;
  keys?: string;
  do?: PageRequest;
  opens?: string;
  note?: string;
  picture?: string;
  lit?: boolean;
  disabled?: boolean;
  keeps_menu_open?: boolean;
  switch?: string;
  pointed?: boolean;
  about?: string;
  lang?: string;
  drawing?: PageDrawing;
}

interface PageJourney {
  scenery: PageDrawing;
  road: PageDrawing[];
  button?: PageButton;
  caption?: string;
}

interface PageSheet {
  title: string;
  text: string;
  buttons: PageButton[];
  initial_text?: string;
  picture?: string;
}

interface PageLesson {
  text: string;
  text_for_keys: string;
  done: number;
  of: number;
  passed: boolean;
  picture: string;
  first_card: string;
}

interface PageSeat {
  number: number;
  button: PageButton;
  count?: number;
  countdown?: string;
  stars?: string;
  badge?: PageLine;
  turn?: boolean;
  mark?: string;
  away?: boolean;
  mine?: boolean;
}

interface PageSlapBar {
  name: string;
  face: string;
  time: string;
  length: number;
  head_start: number;
  penalty: number;
  won: boolean;
}

interface PagePhotoFinish {
  title: string;
  bars: PageSlapBar[];
  reason: string;
  notes: string[];
}

interface PageFlight {
  picture: string;
  source: string;
  target: string;
  start: number;
  end: number;
}

interface PagePileClock {
  left: number;
  urgent: boolean;
}

interface PageBoard {
  direction: number;
  game: string;
  clock: PagePileClock | null;
  draw: PageButton;
  top: PageButton | null;
  hint: string;
  ribbon: PageLine | null;
  interruption: PageSheet | null;
  finish: PagePhotoFinish | null;
  flights: PageFlight[];
  possible_twins: string[];
  story: [number, string][];
  alerts: string[];
}

interface PageRace {
  id: string;
  due: number;
  slapper: boolean;
  advice: PageLine;
  call: PageButton | null;
  twins: string[];
  twins_in_words: string;
}

interface PageScoreRow {
  cells: string[];
  mood?: string;
  face?: string;
}

interface PageAward {
  title: string;
  name: string;
  face: string;
  detail: string;
}

interface PagePodiumStep {
  place: number;
  name: string;
  face: string;
}

interface PagePeriod {
  title: string;
  rows: PageScoreRow[];
  note: string;
  podium: PagePodiumStep[];
}

interface PageContent {
  screen_kind: string;
  title?: string;
  line?: PageLine;
  notice?: PageLine;
  answers?: PageButton[];
  picture?: string;
  prize?: string;
  champion?: boolean;
  praise?: string;
  winner?: string;
  say?: string;
  journey?: PageJourney;
  lesson?: PageLesson;
  question?: PageSheet;
  invitation?: PageButton;
  come_back?: PageButton;
  language?: PageButton;
  names?: string[];
  may_race_soon?: boolean;
  people?: PageButton[];
  animals?: PageButton[];
  ways?: PageButton[];
  address?: string;
  invites?: boolean;
  summary?: string;
  seats?: PageSeat[];
  board?: PageBoard;
  hand?: PageButton[];
  scores?: PageScoreRow[];
  awards?: PageAward[];
  replay?: string[];
  who_starts?: string;
  standings?: PagePeriod[];
  options?: PageButton[];
  buttons?: PageButton[];
  keys?: PageButton[];
  sheets?: Record<string, PageSheet>;
}

interface PageRule {
  title: string;
  card: string;
  beside: [string, string][];
  text: string;
  text_for_keys: string;
}

interface PageHello {
  language: string;
  words: Record<string, string>;
  rules: PageRule[];
  sounds: string[];
  version: string;
  name_columns: number;
}
