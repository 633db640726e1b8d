// What the program sends to the page. prolog/tacit/web/ makes each of these.

/** South, west, north and east, in degrees. */
type Box = [number, number, number, number];
type Position = [lat: number, lon: number];
/** Minutes since Monday began. The end is not included. */
type Span = [from: number, to: number];
type Answer = 'allow' | 'deny';
type Effect = Answer | 'ask';
type Field = 'subject' | 'action' | 'target' | 'resource' | 'purpose';
/** A request as it would be typed. */
type Parts = Partial<Record<Field | 'time' | 'lat' | 'lon', string>> & {
    attributes?: Record<string, string>;
};

/** A cuboid. Null is anywhere, or always. */
interface Place {
    name: string;
    /** What to call it, and what to say of it, in a list. */
    title: string;
    caption: string;
    /** Someone chose its name. */
    named: boolean;
    box: Box | null;
    week: Span[] | null;
}

interface Rule {
    id: string;
    effect: Effect;
    sentence: string;
    /** In a policy: the sentence without what `shared` says. */
    brief?: string;
    /** In a policy: what it rests on, if it was learned with a crowd. */
    basis?: string | null;
    clause: string | null;
    location: string | null;
    editable: boolean;
    audience: string;
    /** The names and classes of each field. Empty is anything, and null more than a list can say. */
    fields: Record<Field, string[] | null>;
    /** Its fields, places, hours and dates say all of it. */
    plain: boolean;
    /** Whom it covers, and what else it picks out by more than one name. */
    ranges: {field: Field; members: string[]}[];
    /** Who reaches which names of a field, if its conditions tie them together. */
    reach: {field: Field; subjects: string[]; resources: string[]}[];
    /** The kinds of request that it is about, wherever and whenever they are made. */
    kinds: number[];
    inside: Place[];
    outside: Place[];
    /** The places that deny rules carve out of it. */
    exceptions: Place[];
    /** What the boxes of `inside` share, and what their hours do. Null is anywhere, or always. */
    area: Box | null;
    hours: Span[] | null;
    /** Those hours, less the ones that it is outside of. */
    week: Span[];
    /** Its first and last days, as in 2027-01-31. Empty is any day. */
    dates: string[];
    /** Its last day has passed. */
    ended: boolean;
    /** The values in its conditions that the editor can change. */
    tests: {label: string; kind: 'names' | 'form' | 'limit'; values: string[]}[];
    /** It also tests the place or the time in a way that cannot be drawn. */
    undrawn: boolean;
}

interface Circle {
    name: string;
    title: string;
    /** It has nobody in it, and no circle. */
    empty: boolean;
    members: {name: string; removable: boolean}[];
}

/** What `tacit check` says of the rule, or other clause, at a `location`. */
interface Finding {
    location: string;
    kind: string;
    severity: 'error' | 'warning' | 'note';
    message: string;
}

interface Recorded {
    decisions: number;
    fixes: number;
}

interface Versions {
    /** The versions, and the rejections with their suggestions' ids. The newest is first. */
    history: {version: number | null; time: string; summary: string; rejected: string | null}[];
    latest: number;
    /** The version that an undo would take back. */
    standing: number;
    undoable: boolean;
    redoable: boolean;
}

interface Policy extends Versions {
    /** When policy.pl or knowledge.pl changes, so does this. */
    version: string;
    /** When the evidence changes, so does this. */
    stamp: string;
    owner: string | null;
    zone: string | null;
    /** `needed` if the recorded times cannot be read without one. */
    zone_source: 'policy' | 'records' | 'none' | 'needed';
    recorded: Recorded;
    rules: Rule[];
    /** A rule denies everything. */
    paused: boolean;
    /** What is so of every rule. */
    shared: string | null;
    places: Place[];
    hierarchy: [member: string, of: string][];
    circles: Circle[];
    /** Subjects who are in no circle. */
    loners: string[];
    /** For each field, the names to offer, the likeliest first. */
    names: Record<Field, string[]>;
    /** Those that rules test. */
    attributes: string[];
}

interface Comparison {
    /** Unless both versions load, there are only the lines. */
    loads: boolean;
    change: Change | null;
    removed: string[];
    added: string[];
    remarks: string[];
    lines: {removed: string[]; added: string[]};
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
    /** A sample of where the owner has been, in order. A trail joins some to the one before. */
    fixes: {lat: number[]; lon: number[]; joined: (0 | 1)[]};
    /** Where the owner sleeps. */
    home: Position | null;
}

interface Asked {
    sentence: string;
    request: Parts;
    position: Position | null;
}

/** A request that a server has denied until the owner says. `always` is the rule that would allow it. */
interface Waiting {
    id: number;
    sentence: string;
    always: string;
}

/** What a server decided, so many `times` in the quarter of an hour from that `moment`. */
interface Access {
    id: number;
    sentence: string;
    effect: Answer;
    moment: string;
    times: number;
    /** The owner has recorded the opposite. */
    overridden: boolean;
}

interface Interview {
    waiting: Waiting[];
    /** The next one, if there is any. It is `minor` if its answer would change little. */
    questions: (Asked & {minor: boolean})[];
    /** The latest first. */
    answers: (Asked & {answer: Answer})[];
}

/** A place where the owner spends time. Unless the policy has `saved` it, its name is a proposal. */
interface Visit {
    name: string;
    title: string;
    box: Box;
    hours: number;
    saved: boolean;
}

interface Sample {
    count: number;
    first: (Asked & {effect: Answer})[];
}

/** One thing that someone gains or loses. */
interface Person {
    name: string;
    /** As in "see your location". Null if that could not be worked out. */
    what: string | null;
    hours: number;
    /** Where and when, in words. */
    access: string;
    /** The sentence of the rule that brings it about, unless the change writes that rule. */
    rule: string | null;
}

/** What some edits to the policy would do. */
interface Change {
    /** Of the files for which this was worked out. */
    version: string;
    before: Rule[];
    after: Rule[];
    /** Whatever else it does, in sentences. */
    remarks: string[];
    gains: Person[];
    losses: Person[];
    /** Anyone at all is among those who gain. */
    strangers: boolean;
    /** Why others may gain or lose too. If there are none, those two lists are complete. */
    caveats: string[];
    /** A sentence for each deny rule that gives way. */
    weakens: string[];
    /** Sharing is paused, and all this is what happens when it resumes. */
    paused: boolean;
    /** If nobody gains or loses: what `check` would say of the rules that it writes. */
    findings: string[];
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
    /** What it rests on, if it was learned with a crowd. */
    basis: string | null;
    /** The decisions that it fixes, and how many subjects and days they are about. */
    evidence: {
        decisions: number;
        subjects: number;
        days: number;
        thin: boolean;
        change_of_mind: boolean;
    };
}

interface Offers {
    suggestions: Suggestion[];
    more: boolean;
    /** How many decisions the policy gets wrong. */
    unexplained: number;
    /** Those that the owner has rejected or adjusted. */
    set_aside: {id: string; summary: string; adjusted: boolean}[];
}

interface Preview extends Change {
    /** Sentences about names that tacit does not know. */
    cautions: string[];
    /** New names that may be other spellings of these known ones. */
    namesakes: [typed: string, known: string][];
    /** What those who leave a circle would still have. */
    kept: Person[];
    /** Nothing would change. */
    idle: boolean;
}

interface Verdict {
    effect: Answer;
    /** It is denied until the owner is asked. */
    ask: boolean;
    question: string;
    /** A sentence, the rule that it introduces, and what stood in that rule's way. */
    lead: string;
    rule: string | null;
    reasons: string[];
    cautions: string[];
    /** What `tacit decide --explain` prints. */
    explanation: string;
}

/** A place, with whatever about it changes. A null name asks for a new one. */
interface PlaceDraft {
    name: string | null;
    rename?: string;
    box?: Box;
    /** The rule holds inside it, by default, or outside it; or a deny rule carves it out. */
    side?: Side;
}
type Side = 'inside' | 'outside' | 'exception';

/** What a draft leaves out stays as it is. With neither `rule` nor `fields`, it only draws places. */
interface RuleDraft {
    suggestion?: string | null;
    rule?: string | null;
    fields?: (Partial<Record<Field, string[] | string>> & {effect?: Effect}) | null;
    /** All the rule's places, or one more. */
    where?: PlaceDraft[] | PlaceDraft | null;
    when?: {week: Span[]} | null;
    /** As a Rule has them. */
    dates?: string[] | null;
    /** The values of each of the Rule's `tests`, or null for one that stays. */
    tests?: (string[] | null)[] | null;
}

type Membership = [name: string, circle: string];

/** With `end`, those who leave lose all that they would otherwise keep. */
interface Moves {
    join?: Membership[];
    leave?: Membership[];
    end?: boolean;
}

/** An `always` is only for a preview, of that answer to the request that is Waiting. */
type Draft =
    | RuleDraft
    | {remove: {rule: string} | {place: string}}
    | {people: Moves | {delete: string}}
    | {always: number}
    | {pause: boolean}
    | {profile: {owner?: string; zone?: string}};

/** What an action did, and the number of the latest version after it. Null if it did nothing. */
interface Done {
    summary: string | null;
    latest: number | null;
}

interface Views {
    policy: Policy;
    evidence: Columns;
    suggestions: Suggestion[];
    /** Takes `limit`. */
    offers: Offers;
    questions: Asked[];
    interview: Interview;
    waiting: Waiting[];
    findings: Finding[];
    /** What has been recorded from each file. */
    files: (Recorded & {name: string})[];
    visits: Visit[];
    /** The latest first. */
    accesses: Access[];
    /** Answers even if the policy does not load. `working` is the last version that does. */
    history: Versions & {working: number | null};
    /** Takes `from` and `to`: each a number, `undo` or `redo`. */
    comparison: Comparison;
}

interface Actions {
    accept: [{id: string; version?: string}, Done & Policy];
    reject: [{id: string}, Done & Policy];
    reconsider: [{id: string}, Done];
    /** Given the `version` instead, it also answers with the Policy. */
    undo: [{latest: number} | {version: string}, Done];
    redo: [{latest: number}, Done];
    restore: [{latest: number; number: number; version?: string}, Done];
    preview: [Draft & {version?: string}, Preview];
    edit: [Draft & {version: string}, Done & Policy];
    answer: [{effect: Answer; request: Parts}, {}];
    skip: [{request: Parts}, {}];
    /** Takes back an answer or a skip. */
    withdraw: [{request: Parts}, {}];
    /** Answers a request that is Waiting, or takes back a once or a no. */
    respond: [{id: number; answer: 'once' | 'always' | 'no' | 'undo'; version: string}, Done];
    /** Takes out what came from the file of this name. */
    unrecord: [{name: string}, Recorded];
    override: [{id: number; overridden: boolean}, {}];
    decide: [{request: Parts}, Verdict];
}

/** How to read a file, as in `['dates', 'dmy']` or `['column', 'subject', 'Who']`. */
type Choice = [name: string, ...values: string[]];

/** Each takes a file as its body, and the file's `name`. `records` also takes `choices`, as JSON. */
interface Uploads {
    records: Recorded & {warnings: string[]};
    contacts: {contacts: {name: string; circles: string[]}[]; warnings: string[]};
}

/** A report carries its views, and the live page fetches them. */
interface Embedded {
    views: Partial<Views> | null;
    rules_only: boolean;
    /** The server is a household's, and has the routes of `household/types.d.ts` too. */
    household: boolean;
    tiles: {address: string; credit: string} | null;
}
