// What the program sends to the page. prolog/tacit/web/ makes each of these.

/** South, west, north and east, in degrees. */
type Box = [number, number, number, number];
type Position = [lat: number, lon: number];
/** Minutes since Monday began. The end is not included. */
type Span = [from: number, to: number];
type Effect = 'allow' | 'deny';
type Field = 'subject' | 'action' | 'target' | 'resource' | 'purpose';
/** A request as it would be typed. */
type Parts = Partial<Record<Field | 'time' | 'lat' | 'lon', string>>;

/** A cuboid. Null is anywhere, or always. */
interface Place {
    name: string;
    box: Box | null;
    week: Span[] | null;
}

interface Rule {
    id: string;
    effect: Effect;
    sentence: string;
    clause: string;
    location: string | null;
    editable: boolean;
    audience: string;
    /** Whom it covers, and what else it names by class. */
    ranges: {field: Field; members: string[]}[];
    /** The kinds of request that it is about, wherever and whenever they are made. */
    kinds: number[];
    inside: Place[];
    outside: Place[];
    /** What the boxes of `inside` share. */
    area: Box | null;
    week: Span[];
    /** It also tests the place or the time in a way that cannot be drawn. */
    undrawn: boolean;
}

interface Policy {
    version: string;
    zone: string | null;
    /** When the evidence changes, so does this. */
    stamp: string;
    rules: Rule[];
    places: Place[];
    hierarchy: [member: string, of: string][];
    /** For each field, the names to offer, the likeliest first. */
    names: Record<Field, string[]>;
    history: {time: string; summary: string}[];
    undoable: boolean;
}

/** Decisions by column. Positions are in millionths of a degree. */
interface Columns {
    stamp: string;
    /** These are only some of the decisions. */
    sampled: boolean;
    /** Requests that differ only in place and time are of one kind. */
    kind: number[];
    allowed: (0 | 1)[];
    lat: (number | null)[];
    lon: (number | null)[];
    minute: (number | null)[];
    /** A sample of the places where the owner has been, whether or not anything was decided. */
    fixes: {lat: number[]; lon: number[]};
    /** Where the owner sleeps. */
    home: Position | null;
}

interface Asked {
    sentence: string;
    request: Parts;
    position: Position | null;
}

interface Sample {
    count: number;
    first: (Asked & {effect: Effect})[];
}

interface Person {
    name: string;
    hours: number;
}

/** What some edits to the policy would do. */
interface Change {
    before: Rule[];
    after: Rule[];
    /** Whatever else it does, in sentences. */
    remarks: string[];
    gains: Person[];
    losses: Person[];
    /** Why others may gain or lose too. If there are none, those two lists are complete. */
    caveats: string[];
    /** Hours a week, of those gained, that fall at night. */
    night_hours: number;
    /** Those who gain sight of the place where the owner sleeps. */
    home_gains: string[];
    fixes: Sample;
    /** Denials that it would allow, and allowed requests that it would deny. */
    leaks: Sample;
    refusals: Sample;
}

interface Suggestion extends Change {
    id: string;
    title: string;
    /** The decisions that it fixes, and how many subjects and days they are about. */
    evidence: {
        decisions: number;
        subjects: number;
        days: number;
        thin: boolean;
        change_of_mind: boolean;
    };
}

interface Verdict {
    effect: Effect;
    explanation: string;
}

/** What the editor sends. A null name asks for a new cuboid. */
interface Draft {
    version: string;
    suggestion: string | null;
    rule: string | null;
    fields: Record<Field | 'effect', string> | null;
    where: {name: string | null; rename: string; box: Box} | null;
    when: {name: string | null; week: Span[]} | null;
}

interface Views {
    policy: Policy;
    evidence: Columns;
    suggestions: Suggestion[];
    questions: Asked[];
}

interface Actions {
    accept: [{id: string}, Policy];
    reject: [{id: string}, Policy];
    undo: [{version: string}, Policy];
    edit: [Draft, Policy];
    answer: [{effect: Effect; request: Parts}, {}];
    preview: [Draft, Change];
    decide: [{request: Parts}, Verdict];
}

/** A report carries its views, and the live page fetches them. */
interface Embedded {
    views: Partial<Views> | null;
    tiles: string | null;
}
