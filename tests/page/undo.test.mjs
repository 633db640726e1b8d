// Undo, history, and a policy that changes behind the page's back.

import assert from 'node:assert/strict';
import test from 'node:test';
import {
    buttonOf,
    comeBack,
    noor,
    open,
    PLACES,
    press,
    review,
    rule,
    says,
    told,
    visit,
} from './browser.mjs';
import {served, workspace} from './serving.mjs';

const FAMILY = rule('allow', 'family');
const events = sandbox => sandbox.json('-C', 'w', 'history').map(({event}) => event);

/** Two suggestions: the taxi firms, and a doctor. */
function twoOffers() {
    const sandbox = workspace('taxi', 'decisions.csv');
    sandbox.tacit(
        '-C',
        'w',
        'record',
        '--decision=allow',
        '--subject=drLee',
        '--action=read',
        '--target=charles',
        '--resource=chart',
        '--purpose=care',
    );
    return sandbox;
}

test('Undo takes back the action beside it, once, and says which', () => {
    const sandbox = twoOffers();
    const before = sandbox.read('w/policy.pl');
    return review(sandbox, async page => {
        await open(page, 'Suggestions');
        await buttonOf(page, 'Accept').dblclick({delay: 200});
        await told(page, 'Accepted. Add a rule');
        const accepted = sandbox.read('w/policy.pl');

        await press(page, 'Reject');
        await told(page, 'Rejected');
        await says(page, 'those you set aside');
        await press(page, 'Undo');
        await told(page, 'may be suggested again');
        await buttonOf(page, 'Accept').waitFor();
        assert.equal(sandbox.read('w/policy.pl'), accepted);

        await press(page, 'Accept');
        await told(page, 'Accepted');
        await buttonOf(page, 'Undo').dblclick({delay: 200});
        await told(page, 'Undid version 3. Add a rule');
        assert.equal(sandbox.read('w/policy.pl'), accepted);
        assert.notEqual(accepted, before);
        assert.deepEqual(events(sandbox), ['init', 'accept', 'accept', 'undo']);
    });
});

test('an Undo that a hand edit has overtaken removes nothing', () => {
    const sandbox = twoOffers();
    return review(sandbox, async page => {
        await open(page, 'Suggestions');
        await press(page, 'Accept');
        await told(page, 'Accepted');
        const edited = sandbox.read('w/policy.pl') + '% Mine.\n';
        sandbox.write('w/policy.pl', edited);
        await press(page, 'Undo');
        await told(page, 'The policy has changed');
        assert.equal(sandbox.read('w/policy.pl'), edited);

        await press(page, 'Accept');
        await told(page, 'Accepted');
        sandbox.write('w/policy.pl', edited + '% Again.\n');
        await comeBack(page);
        await buttonOf(page, 'Undo').waitFor({state: 'detached'});
    });
});

test('History shows each change, and undoes, redoes and restores', () => {
    const sandbox = noor(FAMILY);
    sandbox.tacit('-C', 'w', 'history');
    const third = PLACES + rule('allow', 'family', 'inside(C, work)');
    sandbox.write('w/policy.pl', third);
    return review(sandbox, async page => {
        await open(page, 'History');
        await page.getByText('What changed').first().click();
        await page.locator('.comparison ins', {hasText: 'at work'}).waitFor();
        await press(page, 'Undo version 3');
        await says(page, 'Can now see your location anywhere except at work');
        await press(page, 'Undo');
        await told(page, 'Undid version 3');
        assert.equal(sandbox.policy(), PLACES + FAMILY);
        await press(page, 'Redo');
        await told(page, 'Redid version 3');
        assert.equal(sandbox.policy(), third);
        assert.equal(await buttonOf(page, 'Redo').count(), 0);
        await press(page, 'Restore version 2');
        await page.locator('dialog del', {hasText: 'at work'}).waitFor();
        await press(page, 'Restore');
        await told(page, 'Restored version 2');
        await press(page, 'Undo');
        await told(page, 'Undid version 6');
        assert.equal(sandbox.policy(), third);
    });
});

test('a broken policy can be gone back from, and its error goes when it is put right', () => {
    const sandbox = noor(FAMILY);
    sandbox.tacit('-C', 'w', 'history');
    sandbox.write('w/policy.pl', `${PLACES}policy(allow, `);
    return review(sandbox, async page => {
        await says(page, /policy\.pl:5/);
        await press(page, 'Undo version 3');
        await says(page, 'Family can see your location.');

        sandbox.write('w/policy.pl', PLACES + FAMILY + 'policy(allow');
        await comeBack(page);
        await buttonOf(page, 'Go back to version 4').waitFor();
        sandbox.write('w/policy.pl', PLACES + FAMILY + rule('allow', 'colleague'));
        await comeBack(page);
        await says(page, 'Any colleague can see');
        assert.equal(await page.locator('.error').count(), 0);

        await open(page, 'History');
        await press(page, 'Undo version 6');
        await told(page, 'Undid version 6');
        assert.equal(sandbox.policy(), PLACES + FAMILY);
    });
});

test('a card that the knowledge has overtaken is refreshed, and not accepted', () => {
    const sandbox = workspace('taxi', 'decisions.csv');
    const before = sandbox.read('w/policy.pl');
    return review(sandbox, async page => {
        await open(page, 'Suggestions');
        sandbox.write(
            'w/knowledge.pl',
            sandbox.read('w/knowledge.pl') + 'is_a(newCab, regFirm).\n',
        );
        sandbox.tacit('-C', 'w', 'suggest');
        await press(page, 'Accept');
        await told(page, 'The policy has changed');
        await page.locator('.consequences .chip.added', {hasText: 'newCab'}).waitFor();
        assert.equal(sandbox.read('w/policy.pl'), before);
        await press(page, 'Accept');
        await told(page, 'Accepted');
    });
});

test('two tabs cannot accept twice, nor undo for each other', () => {
    const sandbox = twoOffers();
    return served(sandbox, address =>
        visit(address, one =>
            visit(address, async other => {
                for (const page of [one, other]) await open(page, 'Suggestions');
                await press(one, 'Accept');
                await told(one, 'Accepted');
                await press(other, 'Accept');
                await told(other, 'The policy has changed');
                await press(other, 'Accept');
                await told(other, 'Accepted');
                await press(one, 'Undo');
                await told(one, 'The policy has changed');
                assert.deepEqual(events(sandbox), ['init', 'accept', 'accept']);
            }),
        ),
    );
});
