// Nothing acknowledged is lost, and the policy is never half written.

import assert from 'node:assert/strict';
import {execFile, spawnSync} from 'node:child_process';
import {cpSync, readdirSync, renameSync, rmSync} from 'node:fs';
import {open} from 'node:fs/promises';
import {dirname, join} from 'node:path';
import test from 'node:test';
import {promisify} from 'node:util';
import {Dice} from '../support/dice.mjs';
import {program, root, Sandbox} from '../support/program.mjs';

const faults = join(dirname(program), 'tests/libfaults.so');
const HEADER = 'decision,subject,action,target,resource,purpose\n';
const row = name => `allow,${name},read,me,${name}_file,work\n`;

function workspace() {
    const sandbox = new Sandbox();
    sandbox.tacit('init', 'w');
    sandbox.write('first.csv', HEADER + row('first'));
    sandbox.tacit('-C', 'w', 'record', 'first.csv');
    return sandbox;
}

/** The versions must agree with the file, which a leftover of a crash must not pass for an edit of. */
function state(sandbox) {
    const events = sandbox.json('-C', 'w', 'history');
    const policy = sandbox.read('w/policy.pl');
    assert.ok(events.every(({event}) => event !== 'hand'));
    assert.equal(sandbox.tacit('-C', 'w', 'history', '--show', events.length).stdout, policy);
    assert.deepEqual(
        readdirSync(sandbox.path('w')).filter(name => name.endsWith('.draft')),
        [],
    );
    return {policy, versions: events.length, decisions: sandbox.json('-C', 'w', 'score').decisions};
}

/** Interrupts commands until `count` have failed. Each must do all that it would have, or nothing. */
function interrupt(fault, count, hasFailed) {
    const dice = new Dice(count);
    const outcomes = new Set();
    const sandbox = workspace();
    let before = state(sandbox);
    for (let step = 0, failures = 0; failures < count; ++step) {
        const [offer] = step % 2 ? sandbox.json('-C', 'w', 'suggest', '--limit', 1) : [];
        sandbox.write(`${step}.csv`, HEADER + row(`a${step}`) + row(`b${step}`));
        const words =
            step % 2 === 0 || !offer
                ? ['record', `${step}.csv`]
                : before.policy.includes('policy(') && dice.chance(50)
                  ? ['undo', '--to', '1']
                  : ['accept', offer.id];
        const env = {...process.env, LD_PRELOAD: faults, [fault]: 1 + dice.below(28)};
        const run = spawnSync(program, ['-C', 'w', ...words], {cwd: sandbox.folder, env});
        const after = state(sandbox);
        const done = after.versions + after.decisions > before.versions + before.decisions;
        const about = `step ${step}: ${fault}=${env[fault]} ${words.join(' ')}: ${run.stderr}`;
        if (run.status === 0) {
            assert.ok(done, about);
        } else {
            assert.ok(hasFailed(run), about);
            outcomes.add(`${words[0]} ${done}`);
            ++failures;
        }
        if (!done) {
            assert.deepEqual(after, before, about);
        } else if (words[0] === 'record') {
            assert.deepEqual(after, {...before, decisions: before.decisions + 2}, about);
        } else if (words[0] === 'accept') {
            assert.ok(after.policy.startsWith(before.policy), about);
            assert.ok(after.policy.endsWith(`${offer.changes.at(-1).after}\n`), about);
        } else {
            assert.equal(after.policy, sandbox.tacit('-C', 'w', 'history', '--show', 1).stdout);
        }
        before = after;
        if (before.decisions > 8) {
            sandbox.tacit('-C', 'w', 'forget', '--from', '2000-01-01T00:00Z');
            sandbox.tacit('-C', 'w', 'record', 'first.csv', '--again');
            before.decisions = 1;
        }
    }
    return [...outcomes].sort();
}

test('200 kills, each before some write, sync or rename', () => {
    const outcomes = interrupt('KILL_AT', 200, run => run.signal === 'SIGKILL');
    for (const command of ['accept', 'record', 'undo']) {
        assert.ok(
            outcomes.includes(`${command} true`) && outcomes.includes(`${command} false`),
            `${outcomes}`,
        );
    }
});

test('an upgrade that is killed at any point is finished by the next command', () => {
    const upgraded = call => {
        const sandbox = new Sandbox();
        cpSync(join(root, 'tests/data/workspace-v2'), sandbox.path('w'), {recursive: true});
        const env = {...process.env, LD_PRELOAD: faults, KILL_AT: call};
        const {signal} = spawnSync(program, ['-C', 'w', 'history'], {cwd: sandbox.folder, env});
        const texts = [
            sandbox.tacit('-C', 'w', 'history', '--show', 3).stdout,
            sandbox.read('w/policy.pl'),
            sandbox.read('w/knowledge.pl'),
        ];
        return {texts, isKilled: signal === 'SIGKILL'};
    };
    const {texts} = upgraded(1e6);
    for (const text of texts) assert.match(text, /own_absent\(/);
    let call = 1;
    for (let run; (run = upgraded(call)).isKilled; ++call)
        assert.deepEqual(run.texts, texts, `${call}`);
    assert.ok(call > 10);
});

test('a full disk is an error that changes nothing', () => {
    const isFull = run => run.status === 2 && /full|No space|I\/O error/.test(run.stderr);
    assert.deepEqual(interrupt('FULL_AT', 60, isFull), [
        'accept false',
        'record false',
        'undo false',
    ]);
});

test('on a full disk, the status of forget says whether it forgot', () => {
    const statuses = new Set();
    const sandbox = workspace();
    for (let call = 1; call < 40; ++call) {
        sandbox.tacit('-C', 'w', 'record', '--decision', 'allow', '--subject', 'zeb');
        const env = {...process.env, LD_PRELOAD: faults, FULL_AT: call};
        const words = ['-C', 'w', 'forget', '--subject', 'zeb'];
        const {status} = spawnSync(program, words, {cwd: sandbox.folder, env});
        assert.equal(sandbox.json('-C', 'w', 'score').decisions, status === 0 ? 1 : 2, `${call}`);
        statuses.add(status);
    }
    assert.deepEqual([...statuses], [2, 0]);
});

test('a policy that an editor is still saving is not taken for a version', async () => {
    const sandbox = workspace();
    const whole = 'policy(allow, ann, read, me, file, _).\n';
    for (const [step, part] of ['', whole.slice(0, 20)].entries()) {
        // A pipe gives the first read its part, and the whole file is there for the next.
        const [file, saved] = [sandbox.path('w/policy.pl'), `${whole}% ${step}\n`];
        sandbox.write('saved.pl', saved);
        rmSync(file);
        sandbox.run('mkfifo', file);
        const running = promisify(execFile)(program, ['-C', 'w', 'history'], {cwd: sandbox.folder});
        const pipe = await open(file, 'w');
        renameSync(sandbox.path('saved.pl'), file);
        await pipe.writeFile(part);
        await pipe.close();
        await running;
        assert.equal(sandbox.json('-C', 'w', 'history').length, step + 2);
        assert.equal(sandbox.tacit('-C', 'w', 'history', '--show', step + 2).stdout, saved);
    }
});

test('half a policy decides nothing while its writer has it open', async () => {
    const sandbox = workspace();
    const decide = ['-C', 'w', 'decide', '--subject', 'eve'];
    const file = await open(sandbox.path('w/policy.pl'), 'w');
    await file.write('policy(allow, _, _, _, _, _).\n');
    const early = spawnSync(program, decide, {cwd: sandbox.folder, encoding: 'utf8'});
    await file.write('policy(deny, eve, _, _, _, _).\n');
    await file.close();
    assert.equal(early.stdout, '');
    assert.match(early.stderr, /policy\.pl.*still being written/);
    assert.equal(early.status, 2);
    assert.match(sandbox.tacit(...decide).stdout, /^deny/);
    assert.equal(sandbox.json('-C', 'w', 'history').length, 2);
});

test('writers at once lose nothing', async () => {
    const sandbox = workspace();
    const tacit = (...words) =>
        promisify(execFile)(program, ['-C', 'w', ...words], {cwd: sandbox.folder});
    const names = Array.from({length: 8}, (_, number) => `user${number}`);
    const record = name => {
        sandbox.write(
            `${name}.csv`,
            `${HEADER}allow,${name},a${name},t${name},r${name},p${name}\n`,
        );
        return tacit('record', `${name}.csv`);
    };
    await Promise.all(names.flatMap(name => [record(name), tacit('suggest')]));
    assert.equal(state(sandbox).decisions, names.length + 1);

    const offers = sandbox.json('-C', 'w', 'suggest', '--limit', 20);
    assert.equal(offers.length, names.length + 1);
    const results = await Promise.allSettled(
        [...offers, ...offers].map(({id}) => tacit('accept', id)),
    );
    assert.equal(results.filter(({status}) => status === 'fulfilled').length, offers.length);
    assert.equal(state(sandbox).versions, offers.length + 1);
    assert.equal(sandbox.json('-C', 'w', 'score').accuracy, 1);
});
