// What a household's server sends besides. Times are seconds since 1970.

type Precision = 'location' | 'neighbourhood' | 'town';

/** Where someone was. It has a position, a `place` such as `at work`, or both. */
interface Sight {
    tst: number;
    lat?: number;
    lon?: number;
    /** In metres. */
    acc?: number;
    precision?: Precision;
    place?: string;
}

type Whereabouts = Sight & {name: string};

interface Sharing {
    /** If the policy does not, nothing is shared. */
    loads: boolean;
    paused: boolean;
    /** When the pause ends by itself. */
    until: number | null;
    /** One with nobody is a guest's link. */
    shares: {id: number; with: string | null; precision: Precision; until: number}[];
    /** The ids of those that a deny rule overrules, here and now. */
    withheld: number[];
    /** The finest that the rules let each person see, here and now. */
    allowed: {to: string; precision: Precision | 'place_name'}[];
    /** When each person was last shown where the owner is, to within five minutes. */
    seen: {by: string; precision: Precision | 'place_name'; time: number}[];
    trackers: {name: string; followed: 0 | 1; chosen: 0 | 1}[];
    /** The owner's latest, if there is one. */
    fixes: Sight[];
    keep_days: number | null;
}

interface Account {
    name: string;
    /** They have a workspace. A firm has none. */
    owner: boolean;
    people: {name: string; owner: boolean}[];
    devices: {
        id: number;
        label: string;
        app: boolean;
        made: number;
        seen: number;
        current: boolean;
    }[];
    notices: {server: string; topic: string} | null;
    /** The host to which their posts are passed on. */
    forwarded: string | null;
}

/** An address, and its QR code as rows of 0 and 1. */
interface Link {
    link: string;
    code: string[];
}

interface Views {
    map: Whereabouts[];
    sharing: Sharing;
    account: Account;
}

interface Actions {
    share: [
        {with?: string; seconds: number; precision: Precision},
        {id: number; until: number; link?: string},
    ];
    /** With `undo`, it no longer counts among the owner's decisions either. */
    unshare: [{id: number; undo?: boolean}, {}];
    /** 0 resumes, and null pauses until then. */
    pause: [{seconds: number | null}, {paused: boolean; until: number | null}];
    locate: [{owner: string; purpose?: string; exact: boolean}, Partial<Sight>];
    settings: [{keep_days?: number | null; follow?: string | null}, {}];
    signin: [{secret: string; label: string}, {}];
    signout: [{id: number}, {}];
    apps: [{label: string}, Link & {url: string; user: string; secret: string}];
    invitations: [{}, Link];
    leave: [{name: string}, {}];
}
