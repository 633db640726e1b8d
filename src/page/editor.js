// A dialog that edits where and when a rule holds, draws a new rule, or names a place. It sends a
// Draft; the program works out the clauses, and what they would do.

import {comparison, consequences, warnings} from 'page/change.js';
import {button, fill, h, labelled} from 'page/dom.js';
import {nameFields, valuesOf} from 'page/fields.js';
import {legend, placesOf} from 'page/figures.js';
import {BoxHandles} from 'page/handles.js';
import {PlaceMap, sweepMaps} from 'page/map.js';
import {messageOf, post} from 'page/server.js';
import {ALWAYS} from 'page/regions.js';
import {WeekGrid} from 'page/week.js';

/**
 * @typedef {import('page/session.js').Session} Session
 * @typedef {import('page/evidence.js').Selection} Selection
 */

/**
 * @param {Session} session
 * @param {Rule|'rule'|'place'} subject A rule, or what to make from nothing.
 * @param {string|null} suggestion The suggestion that the rule comes from.
 */
export function openEditor(session, subject, suggestion = null) {
    const rule = typeof subject === 'string' ? null : subject;
    const {policy} = session;
    const selection = session.evidence.select(rule && [rule]);
    const outcome = h('div', {class: 'outcome', 'aria-live': 'polite'});
    let [previews, timer] = [0, 0];

    const changed = () => {
        clearTimeout(timer);
        timer = setTimeout(preview, 150);
    };
    const where = session.mapped ? wherePanel(session, subject, selection, changed) : null;
    const when =
        subject !== 'place' && policy.zone !== null
            ? whenPanel(policy.zone, rule, selection, changed)
            : null;

    /** @returns {Draft} */
    const draft = () => ({
        version: policy.version,
        suggestion,
        rule: rule?.id ?? null,
        fields: subject === 'rule' ? /** @type {Draft['fields']} */ (valuesOf(form)) : null,
        where: where?.value() ?? null,
        when: when?.value() ?? null,
    });
    /** @param {unknown} error */
    const object = error => fill(outcome, h('p', 'error', messageOf(error)));

    async function preview() {
        const number = ++previews;
        if (!form.checkValidity()) return fill(outcome);
        try {
            const change = await post('preview', draft());
            if (number !== previews) return;
            fill(
                outcome,
                comparison(change),
                warnings(change),
                subject !== 'place' && consequences(change, policy.zone !== null),
            );
        } catch (error) {
            if (number === previews) object(error);
        }
    }

    /** @param {Event} event */
    async function submit(event) {
        event.preventDefault();
        clearTimeout(timer);
        ++previews;
        save.disabled = true;
        try {
            const saved = await post('edit', draft());
            dialog.close();
            await session.act(async () => saved, 'Saved to policy.pl.');
        } catch (error) {
            object(error);
            outcome.scrollIntoView({block: 'nearest'});
        }
        save.disabled = false;
    }

    const effect = h(
        'select',
        {name: 'effect'},
        h('option', {value: 'allow'}, 'Allow'),
        h('option', {value: 'deny'}, 'Deny'),
    );
    const title = suggestion
        ? 'Adjust the suggestion'
        : rule
          ? 'Edit the rule'
          : {rule: 'New rule', place: 'Name a place'}[String(subject)];
    const save = h('button', 'primary', suggestion ? 'Accept as adjusted' : 'Save');
    /** @type {HTMLFormElement} */
    const form = h(
        'form',
        {submit, input: changed},
        h(
            'div',
            'body',
            h('h2', {id: 'editor-title'}, title),
            rule && h('p', 'sentence', rule.sentence),
            subject === 'rule' &&
                h('div', 'fields', labelled('Effect', effect), nameFields(policy, 'rule', 'any')),
            h('div', `panels ${rule?.effect ?? 'allow'}`, where?.element, when?.element),
            outcome,
        ),
        h(
            'div',
            'actions',
            button('Cancel', () => dialog.close()),
            save,
        ),
    );
    const dialog = h('dialog', {'aria-labelledby': 'editor-title'}, form);
    dialog.addEventListener('close', () => {
        clearTimeout(timer);
        dialog.remove();
        sweepMaps();
    });
    document.body.append(dialog);
    dialog.showModal();
}

/**
 * A list of choices that starts on the last, which is a rule's most particular condition.
 * @param {string[]} labels
 * @param {(index: number) => void} change
 */
function chooser(labels, change, first = labels.length - 1) {
    const select = h(
        'select',
        '',
        labels.map(label => h('option', '', label)),
    );
    select.selectedIndex = first;
    select.addEventListener('change', () => change(select.selectedIndex));
    return select;
}

/**
 * @param {Session} session
 * @param {Rule|'rule'|'place'} subject
 * @param {Selection} selection
 * @param {() => void} changed
 */
function wherePanel(session, subject, selection, changed) {
    const own = typeof subject === 'string' ? [] : placesOf(subject).filter(place => place.box);
    const named = session.policy.places.filter(
        place => place.box && (subject === 'place' || !place.week),
    );
    /** @type {(Place|'Anywhere'|'A new place')[]} */
    const choices = own.length > 0 ? own : ['A new place', ...named];
    if (own.length === 0 && subject !== 'place') choices.unshift('Anywhere');
    const first = Math.max(0, own.length - 1);

    let chosen = choices[first];
    /** @type {((index: number) => void)|null} */
    let choose = null;
    /** @type {BoxHandles|null} */
    let handles = null;
    const name = h('input', {required: true, autocomplete: 'off', autocapitalize: 'none'});
    const select = chooser(
        choices.map(choice => (typeof choice === 'string' ? choice : choice.name)),
        index => choose?.(index),
        first,
    );
    const edges = h('div');

    const figure = PlaceMap.figure('Map with the place to edit', map => {
        const box = (handles = new BoxHandles(map, changed));
        map.frame([session.evidence.extent ?? named[0]?.box]);
        map.addPlaces(own, 'inside');
        map.addSurroundings(session, selection);
        edges.append(box.element);
        choose = index => {
            chosen = choices[index];
            const place = typeof chosen === 'string' ? null : chosen;
            if (place) map.frame([place.box], 64);
            name.value = place?.name ?? '';
            name.disabled = chosen === 'Anywhere';
            box.show(name.disabled ? null : (place?.box ?? box.middle()));
        };
        choose(first);
    });

    return {
        element: h(
            'section',
            'where',
            h('h3', '', 'Where'),
            h(
                'div',
                'fields',
                choices.length > 1 && labelled('Place', select),
                labelled('Name', name),
            ),
            figure,
            edges,
        ),
        /** @returns {Draft['where']} */
        value: () =>
            handles && chosen !== 'Anywhere'
                ? {
                      name: typeof chosen === 'string' ? null : chosen.name,
                      rename: name.value.trim(),
                      box: handles.box,
                  }
                : null,
    };
}

/**
 * @param {string} zone
 * @param {Rule|null} rule
 * @param {Selection} selection
 * @param {() => void} changed
 */
function whenPanel(zone, rule, selection, changed) {
    const own = rule ? placesOf(rule).filter(place => place.week) : [];
    const grid = new WeekGrid(zone, selection).makePaintable(changed);
    let chosen = own.at(-1);
    const start = () => chosen?.week ?? ALWAYS;
    /** @param {Span[]} week */
    const paint = week => {
        grid.show(rule ? start() : [], week);
        changed();
    };
    const select = chooser(
        own.map(place => place.name),
        index => {
            chosen = own[index];
            paint(start());
        },
    );
    grid.show(rule ? start() : [], start());

    return {
        element: h(
            'section',
            'when',
            h('h3', '', 'When'),
            h(
                'div',
                'fields',
                own.length > 1 && labelled('Hours', select),
                h(
                    'div',
                    'actions',
                    button('Clear', () => paint([])),
                    button('All week', () => paint(ALWAYS)),
                ),
            ),
            grid.element,
            legend(selection),
            h(
                'p',
                'quiet hint',
                'Drag to paint or erase hours. By keyboard: Space, then Shift and the arrows.',
            ),
        ),
        /** @returns {Draft['when']} */
        value: () => ({name: chosen?.name ?? null, week: grid.spans}),
    };
}
