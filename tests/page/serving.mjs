// Workspaces to review, and their servers.

import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {program, root, Sandbox} from '../support/program.mjs';

/** A workspace, `w`, with the knowledge of an example and some of its decisions. */
export function workspace(example, ...tables) {
    const sandbox = new Sandbox();
    const folder = join(root, 'examples', example);
    sandbox.tacit('init', 'w', '--kb', join(folder, 'knowledge.pl'));
    for (const table of tables) sandbox.tacit('-C', 'w', 'record', join(folder, table));
    return sandbox;
}

/** Calls `use` with the address of the workspace's page, while it is served. */
export async function served(sandbox, use, ...flags) {
    const server = spawn(program, ['-C', 'w', 'review', '--no-browser', ...flags], {
        cwd: sandbox.folder,
        stdio: ['ignore', 'pipe', 'inherit'],
    });
    const ended = once(server, 'exit');
    try {
        for await (const line of createInterface(server.stdout)) return await use(new URL(line));
        throw new Error('tacit review printed no address');
    } finally {
        server.kill();
        await ended;
    }
}
