// Everything that the page asks of the program.

import {withoutFlags} from 'page/choices.js';
import {capitalised, part} from 'page/dom.js';

/** @type {Embedded} */
const embedded = JSON.parse(part('#data').textContent ?? '');

/** False in a report, which has no program behind it. */
export const live = embedded.views === null;
export const {household, tiles, rules_only: rulesOnly} = embedded;

/** The server has said no. */
export class Refusal extends Error {
    /**
     * @param {string} message
     * @param {number} status
     */
    constructor(message, status) {
        super(message);
        this.status = status;
    }
}

/** @param {keyof Views} name */
export function offers(name) {
    return live || embedded.views?.[name] !== undefined;
}

/**
 * @template {keyof Views} Name
 * @param {Name} name
 * @param {Record<string, string|number>} parameters
 * @returns {Promise<Views[Name]>}
 */
export async function get(name, parameters = {}) {
    return embedded.views?.[name] ?? send(name, {}, parameters);
}

/**
 * @template {keyof Actions} Name
 * @param {Name} name
 * @param {Actions[Name][0]} body
 * @returns {Promise<Actions[Name][1]>}
 */
export function post(name, body) {
    const headers = {'Content-Type': 'application/json'};
    return send(name, {method: 'POST', headers, body: JSON.stringify(body)});
}

/**
 * @template {keyof Uploads} Name
 * @param {Name} name
 * @param {File} file
 * @param {Choice[]} choices
 * @returns {Promise<Uploads[Name]>}
 */
export function put(name, file, choices = []) {
    return send(
        name,
        {method: 'PUT', body: file},
        {name: file.name, choices: JSON.stringify(choices)},
    );
}

/**
 * @param {string} route
 * @param {RequestInit} options
 * @param {Record<string, string|number>} parameters
 */
export async function send(route, options, parameters = {}) {
    const query = new URLSearchParams(location.search);
    for (const [key, value] of Object.entries(parameters)) query.set(key, String(value));
    const stopped = () => {
        throw new Error(
            household
                ? 'The server cannot be reached.'
                : 'tacit has stopped. Run tacit review again, and open its new address.',
        );
    };
    const response = await fetch(`/${route}?${query}`, options).catch(stopped);
    const reply = await response.json().catch(stopped);
    // This device has been signed out.
    if (response.status === 401 && route !== 'account') location.reload();
    if (!response.ok) throw new Refusal(reply.error, response.status);
    return reply;
}

/** @param {unknown} error One that starts with a file's name keeps its spelling. */
export function messageOf(error) {
    const text = withoutFlags(error instanceof Error ? error.message : String(error));
    return /^(tacit|\S*[.:])/.test(text) ? text : capitalised(text);
}
