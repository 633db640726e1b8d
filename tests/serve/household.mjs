// A household, its server, and the people who call it.

import assert from 'node:assert/strict';
import {once} from 'node:events';
import {createServer} from 'node:http';
import {text} from 'node:stream/consumers';
import {basic, Site} from './server.mjs';

export const HOME = {lat: 52.3702, lon: 4.8952};
export const WORK = {lat: 52.3384, lon: 4.8721};
export const CLINIC = {lat: 52.3579, lon: 4.9185};
export const PARK = {lat: 52.3583, lon: 4.8686};

const box = ({lat, lon}) =>
    `box(${[lat - 0.001, lon - 0.002, lat + 0.001, lon + 0.002].map(x => x.toFixed(4))})`;
export const PLACES = `time_zone('UTC').
cuboid(home, ${box(HOME)}, always).
cuboid(work, ${box(WORK)}, always).
cuboid(clinic, ${box(CLINIC)}, always).
`;
export const sees = (name, resource, ...tests) =>
    `policy(allow, ${name}, see, _, ${resource}, _, _C) :- ${tests.join(', ') || true}.\n`.replace(
        '_C',
        tests.length > 0 ? 'C' : '_',
    );
export const HIDDEN = 'policy(deny, _, see, _, location, _, C) :- inside(C, clinic).\n';

export const now = () => Math.floor(Date.now() / 1000);

/** The folder `family`, which keeps its own logins. */
export class Household extends Site {
    #clock = now() - 3000;

    admin = (...words) => this.tacit(...words, '--each', 'family');
    policy = (name, ...rules) =>
        this.replace(
            `family/${name}/policy.pl`,
            `policy_owner('${name}').\n${PLACES}${rules.join('')}`,
        );

    /** `people` has each owner's rules, or null for someone who has only a login. */
    static async of(t, people, ...words) {
        const home = new Household();
        for (const [name, rules] of Object.entries(people)) {
            if (rules === null) continue;
            home.tacit('init', `family/${name}`);
            home.policy(name, rules);
        }
        for (const name in people) home.secrets[name] = home.admin('login', name).stdout.trim();
        await home.open(t, words);
        return home;
    }

    async open(t, words = [], env = {}) {
        return (this.server = await this.start(t, ['--each', 'family', ...words], env));
    }

    /** `who` is a name, or headers. With a `body` it is a POST. */
    async call(who, path, body, method = body === undefined ? 'GET' : 'POST') {
        const reply = await fetch(this.server.address + path, {
            method,
            headers: typeof who === 'string' ? basic(who, this.secrets[who]) : who,
            body: typeof body === 'object' ? JSON.stringify(body) : body,
        });
        const bytes = Buffer.from(await reply.arrayBuffer());
        const isJson = reply.headers.get('Content-Type') === 'application/json';
        return {
            status: reply.status,
            headers: reply.headers,
            body: isJson ? JSON.parse(bytes) : bytes,
        };
    }

    /** The body of a call that must succeed. */
    async ok(who, path, body) {
        const reply = await this.call(who, path, body);
        assert.equal(reply.status, 200, `${path}: ${JSON.stringify(reply.body)}`);
        return reply.body;
    }

    /** Posts a fix, a minute after the last unless it says otherwise. */
    go = (name, place, more = {}) =>
        this.ok(name, '/owntracks', {
            _type: 'location',
            tst: (this.#clock += 60),
            acc: 10,
            ...place,
            ...more,
        });

    /** What the viewer's phone is sent of the owner's position. */
    async pin(viewer, owner = 'noor') {
        const told = await this.ok(viewer, '/owntracks', '');
        return told.find(({_type, topic}) => _type === 'location' && topic.includes(`/${owner}/`));
    }

    /** The position that the viewer gets by asking, or null. */
    async locate(viewer, more = {}) {
        const {status, body} = await this.call(viewer, '/locate', {owner: 'noor', ...more});
        if (status === 200) return body;
        assert.deepEqual([status, body], [202, {}]);
        return null;
    }

    /** Answers the one question that is waiting. */
    async answer(owner, answer) {
        const questions = await this.ok(owner, '/questions');
        assert.equal(questions.length, 1);
        return this.ok(owner, `/questions/${questions[0].id}`, {answer});
    }

    /** The headers of a browser that has accepted an invitation. */
    async browser(name) {
        const secret = new URL(this.admin('invite', name).stdout).hash.slice(1);
        const {headers} = await this.call({}, '/signin', {secret});
        return {Cookie: headers.get('Set-Cookie').split(';')[0], Origin: this.server.address};
    }

    /** The rows of a workspace's decisions, as its owner downloads them. */
    async recorded(name) {
        this.write('data.zip', await this.ok(name, '/download'));
        return this.run('unzip', '-p', 'data.zip', 'decisions.csv')
            .stdout.trim()
            .split('\n')
            .slice(1);
    }
}

export const placeOf = seen => seen && {lat: seen.lat, lon: seen.lon};

/** A server on loopback that keeps what it is sent, while its `status` is 200. */
export async function receiver(t) {
    const mock = {status: 200, tries: 0, received: []};
    const server = createServer(async (request, reply) => {
        const body = await text(request);
        ++mock.tries;
        if (mock.status === 200)
            mock.received.push({url: request.url, headers: request.headers, body});
        reply.writeHead(mock.status).end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    t.after(() => server.close());
    return Object.assign(mock, {address: `http://127.0.0.1:${server.address().port}`});
}
