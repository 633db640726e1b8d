// Accept, when the program is killed or the disk fills at any point of it.

import assert from 'node:assert/strict';
import {rmSync} from 'node:fs';
import {dirname, join} from 'node:path';
import test from 'node:test';
import {program} from '../support/program.mjs';
import {buttonOf, open, press, told, visit} from './browser.mjs';
import {served, workspace} from './serving.mjs';

/** Presses Accept with a fault armed, and gives `use` what the page then says. */
function accepting(sandbox, fault, use) {
    const LD_PRELOAD = join(dirname(program), 'tests/libfaults.so');
    const env = {LD_PRELOAD, ONLY_WHILE: sandbox.path('armed'), ...fault};
    const attempt = async page => {
        await open(page, 'Suggestions');
        await buttonOf(page, 'Accept').waitFor();
        sandbox.write('armed', '');
        await press(page, 'Accept');
        const notice = await page.locator('#notice span').innerText();
        rmSync(sandbox.path('armed'));
        await use(page, notice);
    };
    return served(sandbox, address => visit(address, attempt), {env});
}

/** Whether the rule is in the policy. The history must agree. */
function isAccepted(sandbox) {
    const events = sandbox.json('-C', 'w', 'history').map(({event}) => event);
    const accepted = /is_a\(X, regFirm\)\.\n$/.test(sandbox.read('w/policy.pl'));
    assert.deepEqual(events, accepted ? ['init', 'accept'] : ['init']);
    return accepted;
}

test('a kill leaves the rule accepted or not, and the page never claims that it was', async () => {
    const outcomes = [];
    for (let step = 1; !outcomes.includes(true); step += 6) {
        const sandbox = workspace('taxi', 'decisions.csv');
        let said;
        await accepting(sandbox, {KILL_AT: step}, (_, notice) => (said = notice));
        outcomes.push(isAccepted(sandbox));
        if (!outcomes.at(-1)) assert.match(said, /tacit has stopped/);
    }
    assert.ok(outcomes.length > 2);
});

test('a full disk is said, changes nothing, and Accept works once there is room', async () => {
    for (const step of [1, 6]) {
        const sandbox = workspace('taxi', 'decisions.csv');
        await accepting(sandbox, {FULL_AT: step}, async (page, notice) => {
            assert.match(notice, /full|No space/);
            assert.equal(isAccepted(sandbox), false);
            await press(page, 'Accept');
            await told(page, 'Accepted');
            assert.equal(isAccepted(sandbox), true);
        });
    }
});
