// Requests that wait for the owner, from the terminal.

import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import test from 'node:test';
import {program} from '../support/program.mjs';
import {eventually, request, Site} from './server.mjs';

const POLICY = `policy_owner(noor).
is_a(coach, app).
is_a(planner, app).
policy(ask, X, read, noor, _, _) :- is_a(X, app).
policy(ask, shop, charge, noor, card, _, C) :- attribute(C, amount, A), A < 100.
`;

async function asking(t, ...words) {
    const site = new Site();
    site.workspace('w', POLICY);
    const server = await site.serve(t, '-C', 'w', '--default', 'target=noor', ...words);
    const waiting = () => site.json('-C', 'w', 'ask', '--limit', '200').filter(({id}) => id);
    const answer = word => site.tacit('-C', 'w', 'ask', '--answer', `${waiting()[0].id}=${word}`);
    return {site, server, waiting, answer};
}

test('once, no and always', async t => {
    const {site, server, waiting, answer} = await asking(t, '--on-ask', 'cat >> asked');
    const steps = request('coach', 'read', 'steps', {purpose: 'fitness'});
    const asked = {decision: false, context: {rule: 'w/policy.pl:4', ask: true}};
    assert.deepEqual([await server.evaluate(steps), await server.evaluate(steps)], [asked, asked]);
    const notices = () => (existsSync(site.path('asked')) ? site.read('asked').split('\n') : []);
    await eventually(() => notices().length > 1);
    assert.deepEqual(JSON.parse(notices()[0]), {
        id: 1,
        workspace: 'w',
        text: 'May coach read your steps for fitness?',
        ...{
            subject: 'coach',
            action: 'read',
            target: 'noor',
            resource: 'steps',
            purpose: 'fitness',
        },
        rule: 'w/policy.pl:4',
    });
    assert.equal(waiting().length, 1);

    answer('once');
    await server.stop('SIGKILL');
    const next = await site.serve(
        t,
        '-C',
        'w',
        '--default',
        'target=noor',
        '--on-ask',
        'cat >> asked',
    );
    const racing = await Promise.all([1, 2, 3].map(() => next.evaluate(steps)));
    assert.equal(racing.filter(({decision}) => decision).length, 1);
    await eventually(() => notices().length > 2);

    answer('no');
    assert.deepEqual(await next.evaluate(steps), asked);
    assert.deepEqual(waiting(), []);

    await next.allows('planner', 'read', 'calendar');
    const said = site.run('sh', '-c', 'echo always | "$0" -C w ask --limit 1', program).stdout;
    assert.match(said, /^May planner read your calendar\?\n.*adds the rule: /);
    assert.equal(await next.allows('planner', 'read', 'calendar'), true);
    assert.equal(await next.allows('planner', 'read', 'calendar', {purpose: 'ads'}), false);
    site.tacit('-C', 'w', 'undo');
    assert.equal(await next.allows('planner', 'read', 'calendar'), false);

    assert.match(site.tacit('-C', 'w', 'forget', '--subject', 'planner').stdout, /0 decisions/);
    assert.deepEqual(waiting(), []);
});

test('an answer reaches no further than its question', async t => {
    const {site, server, waiting, answer} = await asking(t);
    const charges = amount => server.allows('shop', 'charge', 'card', {amount});
    await charges(5);
    assert.match(waiting()[0].text, /with amount 5\?$/);
    answer('once');
    assert.deepEqual([await charges(90), await charges(5)], [false, true]);
    answer('always');
    assert.deepEqual([await charges(99), await charges(100)], [true, false]);

    await server.allows('coach', 'read', 'steps');
    answer('once');
    site.replace('w/policy.pl', `${POLICY}policy(deny, coach, _, _, _, _).\n`);
    assert.equal(await server.allows('coach', 'read', 'steps'), false);

    const name = "x'). policy(allow, _, _, _, _, _). % $(touch run)";
    await server.allows('planner', 'read', name);
    answer('always');
    assert.equal(await server.allows('planner', 'read', name), true);
    assert.equal(await server.allows('planner', 'write', 'x'), false);
});

test('the questions are bounded, and none comes from what a batch never reached', async t => {
    const {server, waiting} = await asking(t, '--on-ask', 'exit 3');
    const batch = (evaluations_semantic, count) => ({
        options: {evaluations_semantic},
        evaluations: Array.from({length: count}, (_, i) => request('coach', 'read', `file${i}`)),
    });
    await server.evaluateAll(batch('deny_on_first_deny', 3));
    assert.equal(waiting().length, 1);
    await eventually(() => /--on-ask exited with status 3/.test(server.log));
    for (const count of [35, 70, 105]) await server.evaluateAll(batch('execute_all', count));
    const left = waiting();
    assert.deepEqual([left.length, left[0].resource], [100, 'file104']);
});
