// Running the program as a user would, for the tests that are written for Node.

import {spawnSync} from 'node:child_process';
import {existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {delimiter, join, resolve} from 'node:path';
import {fileURLToPath} from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const program = resolve(process.env.TACIT ?? join(root, 'build/tacit'));

/** A folder that lasts as long as the process. */
export class Sandbox {
    static #parent = mkdtempSync(join(tmpdir(), 'tacit-test-'));
    static {
        process.on('exit', () => rmSync(Sandbox.#parent, {recursive: true, force: true}));
    }

    folder = mkdtempSync(join(Sandbox.#parent, 'case-'));

    path = name => join(this.folder, name);
    read = name => readFileSync(this.path(name), 'utf8');
    write = (name, text) => writeFileSync(this.path(name), text);

    /** Runs a command that must not exit 2 or more. */
    run(command, ...words) {
        const run = spawnSync(command, words, {cwd: this.folder, encoding: 'utf8', maxBuffer: 1e9});
        if (run.status !== 0 && run.status !== 1) {
            throw new Error(
                `${command} ${words.join(' ')}: ${run.error ?? run.stderr + run.stdout}`,
            );
        }
        return run;
    }

    tacit = (...words) => this.run(program, ...words);
    json = (...words) => JSON.parse(this.tacit(...words, '--json').stdout);
}

/** Ends the test loudly if something that it needs is missing: as a failure in CI, or else a skip. */
function lacking(name) {
    console.error(`NOT TESTED: ${name} is not installed`);
    process.exit(process.env.CI ? 1 : 77);
}

export function requireProgram(name) {
    const places = process.env.PATH.split(delimiter).concat(join(root, 'build/peers/bin'));
    return places.map(place => join(place, name)).find(existsSync) ?? lacking(name);
}

export function requirePackage(name) {
    return import(name).catch(() => lacking(name));
}
