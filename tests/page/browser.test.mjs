// The review page in Chromium. Every test also fails on a script error, a breach of the content
// security policy, or a request to anywhere but the page's own server.

import assert from 'node:assert/strict';
import {once} from 'node:events';
import {createServer} from 'node:http';
import test, {after} from 'node:test';
import {pathToFileURL} from 'node:url';
import {requirePackage, requireProgram} from '../support/program.mjs';
import {served, workspace} from './serving.mjs';

const {chromium} = await requirePackage('playwright-core');
const browser = await chromium.launch({executablePath: requireProgram('chromium')});
after(() => browser.close());

const SHIFT = `% Mine.
time_zone('America/New_York').
cuboid(shift, box(40.44, -79.948, 40.446, -79.938), weekly([mon, tue], 9:00, 17:00)).
policy(allow, X, _, _, _, _, C) :- is_a(X, colleague), inside(C, shift).
`;

async function visit(address, use, {width = 1200, hosts = [address.host]} = {}) {
    const page = await browser.newPage({viewport: {width, height: 900}});
    const faults = [];
    page.on('pageerror', error => faults.push(error.message));
    page.on(
        'console',
        message => /Content Security/.test(message.text()) && faults.push(message.text()),
    );
    await page.route(
        url => !hosts.includes(url.host),
        route => {
            faults.push(`fetched ${route.request().url()}`);
            return route.abort();
        },
    );
    try {
        await page.goto(address.href);
        await page.locator('h1').waitFor();
        await use(page);
    } finally {
        await page.close();
        assert.deepEqual(faults, []);
    }
}

const review = (sandbox, use, options) => served(sandbox, address => visit(address, use, options));
const press = (page, name) => page.getByRole('button', {name, exact: true}).first().click();
const told = (page, text) => page.locator('#notice').getByText(text).waitFor();

async function open(page, name) {
    await page.getByRole('link', {name}).click();
    await page.getByRole('heading', {name, level: 1}).waitFor();
}

async function save(page) {
    await press(page, 'Save');
    await told(page, 'Saved');
}

function campus() {
    const sandbox = workspace('campus', 'week1.csv');
    sandbox.write('w/policy.pl', SHIFT);
    return sandbox;
}

test('a suggestion is accepted, undone and rejected', () => {
    const sandbox = workspace('taxi', 'decisions.csv');
    const before = sandbox.read('w/policy.pl');
    return review(sandbox, async page => {
        await open(page, 'Suggestions');
        await page.locator('.tree .chip.added', {hasText: 'aceTaxis'}).first().waitFor();
        assert.equal(await page.locator('.map').count(), 0);
        await press(page, 'Accept');
        await told(page, 'Accepted');
        assert.match(sandbox.read('w/policy.pl'), /is_a\(X, regFirm\)/);
        await press(page, 'Undo');
        await told(page, 'Undone');
        assert.equal(sandbox.read('w/policy.pl'), before);
        await press(page, 'Reject');
        await told(page, 'Rejected');
        assert.doesNotMatch(sandbox.tacit('-C', 'w', 'suggest').stdout, /regFirm/);
    });
});

test('dragging an edge changes that number in policy.pl, and nothing else', () => {
    const sandbox = campus();
    return review(sandbox, async page => {
        await press(page, 'Edit');
        const edge = page.getByRole('slider', {name: 'North edge'});
        await edge.hover();
        const {x, y} = await edge.boundingBox();
        await page.mouse.down();
        await page.mouse.move(x, y - 20, {steps: 4});
        await page.mouse.up();
        await page.locator('.outcome .consequences').waitFor();
        const north = await edge.getAttribute('aria-valuenow');
        assert.ok(north > 40.446);
        assert.equal(sandbox.read('w/policy.pl'), SHIFT);
        await save(page);
        assert.equal(sandbox.read('w/policy.pl'), SHIFT.replace('40.446', north));
    });
});

test('the week is painted by keyboard, and a night draws a warning', () => {
    const sandbox = campus();
    return review(sandbox, async page => {
        await press(page, 'Edit');
        await page.locator('[role=grid] tbody td').first().focus();
        for (const key of ['ArrowDown', 'ArrowDown', 'Space', 'Shift+ArrowRight']) {
            await page.keyboard.press(key);
        }
        await page.getByText('It opens 2 hours a week at night.').waitFor();
        await save(page);
        const [colleague] = sandbox.read('w/knowledge.pl').match(/\w+(?=, colleague)/);
        const decided = time =>
            sandbox.tacit(
                '-C',
                'w',
                'decide',
                '--subject',
                colleague,
                '--time',
                time,
                '--lat=40.443',
                '--lon=-79.94',
            ).stdout;
        assert.deepEqual(
            ['2025-03-05T01:59', '2025-03-05T02:00', '2025-03-04T09:00'].map(decided),
            ['allow\n', 'deny\n', 'allow\n'],
        );
    });
});

test('a place is named, and a rule is drawn from nothing; names stay text', () => {
    const sandbox = campus();
    const name = "</script><img src=x onerror=alert(1)>'), halt. %";
    const shown = async page => {
        await page.getByRole('heading', {name, level: 2}).waitFor();
        await page.locator('.map .label', {hasText: name}).first().waitFor({state: 'attached'});
        assert.equal(await page.locator('img').count(), 0);
    };
    return review(sandbox, async page => {
        await press(page, 'Name a place');
        await page.getByRole('slider', {name: 'North edge'}).waitFor();
        await page.getByLabel('Name', {exact: true}).fill(name);
        await save(page);
        await press(page, 'Dismiss');
        await press(page, 'New rule');
        await page.getByRole('dialog').getByLabel('Who').first().fill(name);
        await page
            .getByRole('dialog')
            .getByRole('combobox', {name: 'Place'})
            .selectOption({label: name});
        await save(page);
        await shown(page);
        assert.ok(sandbox.read('w/policy.pl').startsWith(SHIFT));
        sandbox.tacit('-C', 'w', 'report', '-o', 'report.html');
        await visit(pathToFileURL(sandbox.path('report.html')), async report => {
            await shown(report);
            assert.equal(await report.getByRole('button', {name: /Edit|New rule/}).count(), 0);
        });
    });
});

test('a suggestion is adjusted before it is accepted', () => {
    const sandbox = workspace('campus', 'week1.csv');
    return review(sandbox, async page => {
        await open(page, 'Suggestions');
        await press(page, 'Adjust');
        await page.getByRole('slider', {name: 'North edge'}).waitFor();
        await page.getByRole('spinbutton', {name: 'North'}).fill('40.4471');
        await press(page, 'Accept as adjusted');
        await told(page, 'Saved');
        assert.match(sandbox.read('w/policy.pl'), /box\([^,]+, [^,]+, 40\.4471,/);
    });
});

test('an answer is recorded, and a request is explained', () => {
    const sandbox = workspace('taxi', 'decisions.csv');
    return review(sandbox, async page => {
        await open(page, 'Questions');
        await press(page, 'Deny');
        await page.getByText('You denied it').waitFor();
        assert.equal(sandbox.json('-C', 'w', 'score').decisions, 3);
        await open(page, 'Try');
        await page.getByLabel('Who').first().fill('zCars');
        await press(page, 'Decide');
        await page.locator('.verdict .badge', {hasText: 'Denied'}).waitFor();
        assert.match(await page.locator('.verdict pre').innerText(), /no rule/i);
    });
});

test('an edit of a policy that has changed meanwhile is refused', () => {
    const sandbox = campus();
    const edited = SHIFT.replace('colleague', 'family');
    return review(sandbox, async page => {
        await press(page, 'Edit');
        await press(page, 'All week');
        sandbox.write('w/policy.pl', edited);
        await press(page, 'Save');
        await page.getByText('the policy has changed').waitFor();
        assert.equal(sandbox.read('w/policy.pl'), edited);
    });
});

test("every view fits a phone's width", () =>
    review(
        campus(),
        async page => {
            for (const view of ['Suggestions', 'Questions', 'Try', 'History', 'Policy']) {
                await open(page, view);
                if (view !== 'History')
                    await page.locator('.leaflet-control-scale').first().waitFor();
                assert.equal(
                    await page.evaluate('document.documentElement.scrollWidth'),
                    360,
                    view,
                );
            }
        },
        {width: 360},
    ));

test('tiles come from the host that the owner names, which never sees the token', async t => {
    const tiles = createServer((_, reply) => reply.end()).listen(0, '127.0.0.1');
    t.after(() => tiles.close());
    await once(tiles, 'listening');
    const host = `127.0.0.1:${tiles.address().port}`;
    const asked = once(tiles, 'request');
    const use = async () => {
        const [{url, headers}] = await asked;
        assert.match(url, /^\/\d+\/\d+\/\d+\.png$/);
        assert.doesNotMatch(JSON.stringify(headers), /token/);
    };
    await served(
        campus(),
        address => visit(address, use, {hosts: [address.host, host]}),
        `--tiles=http://${host}/{z}/{x}/{y}.png`,
    );
});
