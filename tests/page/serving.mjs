// Workspaces to review, and their servers.

import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {text} from 'node:stream/consumers';
import {program, root, Sandbox} from '../support/program.mjs';

/** A workspace, `w`, with the knowledge of an example and some of its decisions. */
export function workspace(example, ...tables) {
    const sandbox = new Sandbox();
    const folder = join(root, 'examples', example);
    sandbox.tacit('init', 'w', '--kb', join(folder, 'knowledge.pl'));
    for (const table of tables) sandbox.tacit('-C', 'w', 'record', join(folder, table));
    return sandbox;
}

/**
 * Calls `use` with the address of the page, while it is served.
 * @param options The `words` of the command, and more of its environment as `env`.
 */
export async function served(sandbox, use, {words = ['-C', 'w', 'review'], env = {}} = {}) {
    const server = spawn(program, [...words, '--no-browser'], {
        cwd: sandbox.folder,
        env: {...process.env, ...env},
        stdio: ['ignore', 'pipe', 'pipe'],
    });
    const ended = once(server, 'exit');
    const complaints = text(server.stderr);
    try {
        for await (const line of createInterface(server.stdout)) return await use(new URL(line));
        throw new Error(`tacit review printed no address: ${await complaints}`);
    } finally {
        server.kill();
        await ended;
    }
}

export const example = path => join(root, 'examples', path);
