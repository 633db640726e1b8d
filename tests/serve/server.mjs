// Running `tacit serve`, and speaking to it.

import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {renameSync} from 'node:fs';
import {createInterface} from 'node:readline';
import {setTimeout as pause} from 'node:timers/promises';
import {program, Sandbox} from '../support/program.mjs';

/** A folder with a file of logins, and the servers that are run in it. */
export class Site extends Sandbox {
    secrets = {};

    login(name, ...flags) {
        const made = this.tacit('login', name, '--logins', 'logins', ...flags);
        return (this.secrets[name] = made.stdout.trim());
    }

    /** A workspace whose policy.pl is just `policy`. */
    workspace(folder, policy) {
        this.tacit('init', folder);
        this.write(`${folder}/policy.pl`, policy);
    }

    /** Changes a file in one step, as tacit and most editors do. */
    replace(name, text) {
        this.write(`${name}.new`, text);
        renameSync(this.path(`${name}.new`), this.path(name));
    }

    /** The server stops when the test `t` ends. */
    serve(t, ...words) {
        this.secrets.gateway ??= this.login('gateway', '--service');
        return this.start(t, ['--logins', 'logins', ...words]);
    }

    async start(t, words, env = {}) {
        const options = {cwd: this.folder, env: {...process.env, ...env}};
        const child = spawn(program, ['serve', ...words], options);
        const server = new Server(child, this.secrets);
        t.after(async () => {
            await server.stop();
            // A worker that a sanitizer stops would otherwise only deny.
            assert.doesNotMatch(server.log, /Sanitizer|runtime error/);
        });
        for await (const line of createInterface(child.stdout)) {
            server.address = line;
            return server;
        }
        await server.stop();
        throw new Error(`tacit serve printed no address: ${server.log}`);
    }
}

class Server {
    address = '';
    log = '';

    constructor(child, secrets) {
        this.child = child;
        this.secrets = secrets;
        this.ended = once(child, 'close');
        child.stderr.on('data', text => (this.log += text));
    }

    async stop(signal = 'SIGTERM') {
        this.child.kill(signal);
        this.child.stdout.resume();
        const [status] = await this.ended;
        return status;
    }

    /** As the gateway, unless `headers` say otherwise. A body that is not text is sent as JSON. */
    post(path, body, headers = {}) {
        return fetch(this.address + path, {
            method: 'POST',
            headers: {
                Authorization: `Bearer ${this.secrets.gateway}`,
                'Content-Type': 'application/json',
                ...headers,
            },
            body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
        });
    }

    evaluate = async body => (await this.post('/access/v1/evaluation', body)).json();
    evaluateAll = async body => (await this.post('/access/v1/evaluations', body)).json();
    allows = async (...parts) => (await this.evaluate(request(...parts))).decision;
    health = async () => (await fetch(`${this.address}/health`)).json();

    phone = (name, message) => this.post('/owntracks', message, basic(name, this.secrets[name]));
}

export const basic = (name, secret) => ({
    Authorization: `Basic ${Buffer.from(`${name}:${secret}`).toString('base64')}`,
});

export const request = (subject, action, resource, context) => ({
    subject: {type: 'user', id: subject},
    action: {name: action},
    resource: {type: 'record', id: resource},
    context,
});

/** The first truthy result of `look`, for what the server does after it has replied. */
export async function eventually(look) {
    for (let tries = 0; tries < 600; ++tries, await pause(50)) {
        const found = await look();
        if (found) return found;
    }
    throw new Error(`it never came to be that ${look}`);
}
