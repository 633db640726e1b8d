// Editing a rule, drawing a new one, and adjusting a suggestion. The page sends a Draft, which has
// only what the owner has changed; the program works out the clauses, and what they would do.

import {DatesPanel} from 'page/dates.js';
import {Review, Unfinished} from 'page/dialog.js';
import {h, labelled} from 'page/dom.js';
import {FIELD_LABELS, FIELDS, NamePicker, WhoPicker} from 'page/fields.js';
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
    const review = new Review(session, rule?.sentence);
    const known = new Set(session.policy.rules.map(({id}) => id));
    const selection = session.evidence.select(rule && [rule]);
    const changed = () => {
        panels.className = `panels ${names.effect.value}`;
        when.exclude(where.leftOut);
        review.changed();
    };
    const names = new NamesPanel(session.policy, rule, changed);
    const where = WherePanel.ofRule(session, rule, selection, changed);
    const when = new WhenPanel(session, rule, selection, changed);
    const dates = new DatesPanel(rule, changed);
    const panels = h('div', `panels ${names.effect.value}`, where.element, when.element);
    when.exclude(where.leftOut);

    /** If the rule has meanwhile been edited by hand, it is the one that is new. */
    function currentId() {
        const {rules} = session.policy;
        if (!rule || suggestion || rules.some(({id}) => id === rule.id)) return rule?.id ?? null;
        const fresh = rules.filter(({id}) => !known.has(id));
        return fresh.length === 1 ? fresh[0].id : null;
    }

    /** @returns {Draft} */
    function draft() {
        const id = currentId();
        const whole = id === null;
        if (whole && rule && !rule.plain) {
            throw new Error('This rule is no longer in the policy. Cancel, and look again.');
        }
        return {
            suggestion,
            rule: id,
            fields: names.value(whole),
            where: where.value(whole),
            when: when.value(whole),
            dates: dates.value(whole),
        };
    }

    const {mapped, policy} = session;
    const spatial = mapped || policy.owner !== null || policy.places.length > 0;
    return review.open(
        suggestion ? 'Adjust the suggestion' : rule ? 'Edit the rule' : 'New rule',
        suggestion ? 'Accept as adjusted' : 'Save',
        draft,
        [
            names.element,
            spatial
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
    const draft = () => ({where: where.value(true)});
    return review.open(place ? 'Edit the place' : 'Draw a place', 'Save', draft, [where.element]);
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
            return new NamePicker(field, policy.names[field], blank, () => {
                touched.add(field);
                changed();
            });
        });

        // A new allow rule starts as narrow as the likeliest request, and a deny rule as wide as can be.
        const prefill = () =>
            MATTER.forEach((field, index) => {
                if (touched.has(field)) return;
                const likeliest =
                    this.effect.value === 'deny' ? '' : (policy.names[field][0] ?? '');
                this.pickers[index].value = rule ? onlyName(rule.fields[field]) : likeliest;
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
            const name = picker?.value;
            const names = picker ? (name === null ? null : name ? [name] : []) : this.who.value;
            const old = rule ? rule.fields[field] : undefined;
            if (names === null) {
                const stays = picker ? picker.input.hidden : old === null;
                if (!stays) {
                    throw new Unfinished(
                        picker
                            ? `Type a name under ${FIELD_LABELS[field]}.`
                            : 'Choose whom the rule is about.',
                    );
                }
                if (whole && old) fields[field] = old;
            } else if (whole || JSON.stringify(names) !== JSON.stringify(old)) {
                fields[field] = names;
            }
        });
        return fields;
    }
}

/**
 * @param {string[]|null} names
 * @returns {string|null} As a NamePicker has it.
 */
function onlyName(names) {
    return names === null || names.length > 1 ? null : (names[0] ?? '');
}
