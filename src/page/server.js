// Everything that the page asks of the program.

import {part} from 'page/dom.js';

/** @type {Embedded} */
const embedded = JSON.parse(part('#data').textContent ?? '');

/** False in a report, which has no program behind it. */
export const live = embedded.views === null;
export const tiles = embedded.tiles;

/** @param {keyof Views} name */
export function offers(name) {
    return live || embedded.views?.[name] !== undefined;
}

/**
 * @template {keyof Views} Name
 * @param {Name} name
 * @returns {Promise<Views[Name]>}
 */
export async function get(name) {
    return embedded.views?.[name] ?? send(name, {});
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
 * @param {string} route
 * @param {RequestInit} options
 */
async function send(route, options) {
    const token = location.search;
    const response = await fetch(`/${route}${token}`, options).catch(() => {
        throw new Error('tacit has stopped. Run tacit review again, and open its new address.');
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.error);
    return reply;
}

/** @param {unknown} error */
export function messageOf(error) {
    return error instanceof Error ? error.message : String(error);
}
