// Editing a rule, drawing a new one, and adjusting a suggestion. The page sends a Draft, which has
// only what the owner has changed; the program works out the clauses, and what they would do.

import {DatesPanel} from 'page/dates.js';
import {Overtaken, Review, Unfinished} from 'page/dialog.js';
import {h, labelled} from 'page/dom.js';
import {FIELD_LABELS, FIELDS, NamesPicker, WhoPicker} from 'page/fields.js';
import {TestsPanel} from 'page/tests.js';
import {WhenPanel} from 'page/when.js';
import {WherePanel} from 'page/where.js';

/** @typedef {import('page/session.js').Session} Session */

/** @type {Record<Effect, string>} */
const EFFECTS = {allow: 'Allow', deny: 'Deny', ask: 'Ask me first'};
const MATTER = FIELDS.filter(field => field !== 'subject');

/**
 * @param {Session} session
 * @param {Rule|null} rule Null starts a new one.
 * @param {string|null} suggestion The suggestion that the rule comes from.
 */
export function editRule(session, rule, suggestion = null) {
    const review = new Review(session, {present: rule?.sentence});
    const selection = session.evidence.select(rule && [rule]);
    const changed = () => {
        panels.className = `panels ${names.effect.value}`;
        when.exclude(where.leftOut);
        review.changed();
    };
    const names = new NamesPanel(session.policy, rule, changed);
    const tests = new TestsPanel(rule, changed);
    const where = WherePanel.ofRule(session, rule, selection, changed);
    const when = new WhenPanel(session, rule, selection, changed);
    const dates = new DatesPanel(rule, changed);
    const panels = h('div', `panels ${names.effect.value}`, where.element, when.element);
    when.exclude(where.leftOut);

    /** @returns {Draft} */
    function draft() {
        if (rule && !suggestion) {
            const {rules} = session.policy;
            const now = rules.find(({id}) => id === rule.id);
            requireUnchanged(
                review,
                'rule',
                essence(rule),
                now && essence(now),
                now && (() => editRule(session, now)),
            );
        }
        const whole = rule === null;
        return {
            suggestion,
            rule: rule?.id ?? null,
            fields: names.value(whole),
            tests: tests.value,
            where: where.value(whole),
            when: when.value(whole),
            dates: dates.value(whole),
        };
    }

    return review.open(
        suggestion ? 'Adjust the suggestion' : rule ? 'Edit the rule' : 'New rule',
        suggestion ? 'Accept as adjusted' : 'Save',
        draft,
        [
            names.element,
            tests.element,
            session.located
                ? panels
                : h('details', '', h('summary', '', 'Only at some places or times'), panels),
            dates.element,
        ],
    );
}

/**
 * @param {Session} session
 * @param {Place|null} place Null draws a new one.
 * @param {{name: string, box: Box}|null} proposal What a new one starts as.
 */
export function editPlace(session, place, proposal = null) {
    const review = new Review(session);
    const where = WherePanel.ofPlace(session, place, proposal, review.changed);
    const draft = () => {
        const now = session.policy.places.find(({name}) => name === place?.name);
        if (place)
            requireUnchanged(
                review,
                'place',
                place.box,
                now?.box,
                now && (() => editPlace(session, now)),
            );
        return {where: where.value(true)};
    };
    return review.open(place ? 'Edit the place' : 'Draw a place', 'Save', draft, [where.element]);
}

/** @param {Rule} rule What the controls start from, beside the clause itself. */
function essence({inside, outside, exceptions}) {
    return [inside, outside, exceptions].map(places =>
        places.map(({name, box, week}) => [name, box, week]),
    );
}

/**
 * The controls hold what was so when they were opened. If that has changed, saving would put it back.
 * @param {Review} review
 * @param {string} noun
 * @param {unknown} then
 * @param {unknown} now
 * @param {(() => unknown)|undefined} reopen
 */
function requireUnchanged(review, noun, then, now, reopen) {
    if (JSON.stringify(then) === JSON.stringify(now)) return;
    throw new Overtaken(noun, reopen ? () => (review.close(), reopen()) : null);
}

/** A rule's effect, and its five fields. */
class NamesPanel {
    /**
     * @param {Policy} policy
     * @param {Rule|null} rule
     * @param {() => void} changed
     */
    constructor(policy, rule, changed) {
        this.rule = rule;
        this.effect = h(
            'select',
            '',
            Object.entries(EFFECTS).map(([value, text]) => h('option', {value}, text)),
        );
        this.effect.value = rule?.effect ?? 'allow';
        this.who = new WhoPicker(policy, rule?.fields.subject ?? null, changed);
        /** @type {Set<Field>} */
        const touched = new Set();
        this.pickers = MATTER.map(field => {
            const blank = field === 'target' ? "Anyone's" : 'Any';
            return new NamesPicker(field, policy.names[field], blank, () => {
                touched.add(field);
                changed();
            });
        });

        // A new allow rule starts as narrow as the likeliest request, and a deny rule as wide as can be.
        const prefill = () =>
            MATTER.forEach((field, index) => {
                if (touched.has(field)) return;
                const likeliest =
                    this.effect.value === 'deny' ? [] : policy.names[field].slice(0, 1);
                this.pickers[index].value = rule ? rule.fields[field] : likeliest;
            });
        prefill();
        this.effect.addEventListener('change', () => {
            prefill();
            changed();
        });

        const custom = rule?.fields.subject === null;
        this.element = h(
            'section',
            'names',
            h(
                'div',
                'fields',
                labelled('Effect', this.effect),
                this.pickers.map(picker => picker.element),
            ),
            this.who.element,
            custom &&
                h('p', 'quiet hint', 'Unless you choose someone, it stays about the same people.'),
        );
    }

    /**
     * @param {boolean} whole Whether to give what has not changed too.
     * @returns {RuleDraft['fields']}
     */
    value(whole) {
        const {rule} = this;
        /** @type {NonNullable<RuleDraft['fields']>} */
        const fields = {};
        const effect = /** @type {Effect} */ (this.effect.value);
        if (whole || effect !== rule?.effect) fields.effect = effect;
        FIELDS.forEach((field, index) => {
            const picker = this.pickers[index - 1];
            const names = (picker ?? this.who).value;
            const old = rule ? rule.fields[field] : undefined;
            if (names === null) {
                const stays = picker ? !picker.isBeingTyped : old === null;
                if (!stays) {
                    throw new Unfinished(
                        picker
                            ? `Type a name under ${FIELD_LABELS[field]}.`
                            : 'Choose whom the rule is about.',
                    );
                }
            } else if (whole || JSON.stringify(names) !== JSON.stringify(old)) {
                fields[field] = names;
            }
        });
        return fields;
    }
}
