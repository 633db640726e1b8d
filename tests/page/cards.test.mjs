// What the page shows of rules, suggestions and requests, on any screen and on paper.

import assert from 'node:assert/strict';
import {once} from 'node:events';
import {chmodSync, statSync} from 'node:fs';
import {createServer} from 'node:http';
import test from 'node:test';
import {pathToFileURL} from 'node:url';
import {Sandbox} from '../support/program.mjs';
import {
    buttonOf,
    choose,
    field,
    noor,
    open,
    PHONE,
    press,
    preview,
    review,
    rule,
    save,
    says,
    tick,
    typeEdge,
    visit,
} from './browser.mjs';
import {example, served, workspace} from './serving.mjs';

/** Noor's colleagues may see her all over town, except at home. */
function townWithAHole() {
    const sandbox = noor();
    const rows = [];
    for (let step = 0; step < 400; ++step) {
        const atHome = step % 5 === 0;
        const [lat, lon] = atHome
            ? [52.3722 + (step % 16) / 1e4, 4.8605 + (step % 30) / 1e4]
            : [52.355 + ((step * 7) % 40) / 1e3, 4.84 + ((step * 13) % 47) / 1e3];
        if (!atHome && Math.abs(lat - 52.373) < 0.002 && Math.abs(lon - 4.862) < 0.003) continue;
        const who = ['ana', 'ben'][step % 2];
        rows.push(
            `${atHome ? 'deny' : 'allow'},${who},see,noor,location,${lat.toFixed(4)},${lon.toFixed(4)}`,
        );
        if (step % 10 === 1)
            rows.push(
                `deny,${who},see,noor,location,${(52 + (step % 3) * 0.4).toFixed(1)},${(4 + step / 200).toFixed(3)}`,
            );
    }
    sandbox.write(
        'town.csv',
        `decision,subject,action,target,resource,lat,lon\n${rows.join('\n')}\n`,
    );
    sandbox.tacit('-C', 'w', 'record', 'town.csv');
    return sandbox;
}

test('a suggestion is adjusted whole, and its original stays away', () => {
    const sandbox = townWithAHole();
    return review(sandbox, async page => {
        await open(page, 'Suggestions');
        await press(page, 'Adjust');
        assert.match(await preview(page), /Any colleague can see[^]*No colleague can see/);
        await page.locator('dialog .box.outside').waitFor();
        await typeEdge(page, 'North', 52.38);
        await tick(page, 'ben');
        await tick(page, 'Any colleague');
        await save(page, 'Accept as adjusted');
        assert.deepEqual(
            [
                ['ben', [52.36, 4.85]],
                ['ben', 'home'],
                ['ben', [52.39, 4.85]],
                ['ana', [52.36, 4.85]],
            ].map(at => sandbox.allows(...at)),
            [true, false, false, false],
        );
        await says(page, 'those you set aside');
        await page.getByText('1 suggestion set aside').click();
        await press(page, 'Suggest again');
        await buttonOf(page, 'Accept').waitFor();
    });
});

test('a rejected suggestion stays away when more decisions move its edges', () => {
    const sandbox = workspace('campus', 'week2.csv');
    const aboutParents = () =>
        sandbox
            .json('-C', 'w', 'suggest', '--limit=20')
            .filter(({summary}) => /Any parent/.test(summary));
    const [{id}] = aboutParents();
    for (const week of [3, 4])
        sandbox.tacit('-C', 'w', 'record', example(`campus/week${week}.csv`));
    const moved = aboutParents();
    assert.ok(moved.length > 0 && moved.every(other => other.id !== id));
    sandbox.tacit('-C', 'w', 'reject', id);
    assert.deepEqual(aboutParents(), []);
});

test('more than five suggestions can be seen', () => {
    const sandbox = new Sandbox();
    sandbox.tacit('init', 'w');
    const rows = Array.from({length: 7}, (_, n) => `allow,s${n},a${n},t${n},r${n},p${n}\n`);
    sandbox.write('d.csv', 'decision,subject,action,target,resource,purpose\n' + rows.join(''));
    sandbox.tacit('-C', 'w', 'record', 'd.csv');
    return review(sandbox, async page => {
        await open(page, 'Suggestions');
        await press(page, 'Show more');
        await page.locator('.suggestion').nth(6).waitFor();
        assert.equal(await buttonOf(page, 'Show more').count(), 0);
    });
});

test("a clinic's cards say who reaches which chart, and take no chart for a person", () => {
    const sandbox = new Sandbox();
    const files = ['staff.csv', 'records.csv', 'policy.pl'].map(
        name => `--kb=${example(`clinic/${name}`)}`,
    );
    sandbox.tacit('init', 'w', ...files);
    return review(sandbox, async page => {
        const first = page.locator('.audience').first();
        await first.locator('.reach').waitFor();
        assert.doesNotMatch(await first.locator('.who').innerText(), /chart/);
        const rows = await first.locator('.reach > li').allInnerTexts();
        assert.deepEqual(
            rows.map(row => row.split(/\s+/).join(' ')),
            [
                'ames baig egan fox → chart1 chart2 chart3',
                'cho diaz gill hart → chart4 chart5 chart6',
            ],
        );
        await press(page, 'Delete');
        const shown = await preview(page);
        assert.match(shown, /Can no longer .*chart1, chart2 or chart3.*\s+−\s*ames/);
        assert.doesNotMatch(shown, /−\s*chart|hours/);
    });
});

test('Try explains by the right rule, hints at a slip, and keeps its form', () => {
    const hours = 'cuboid(hours_1, anywhere, weekly([mon], 9:00, 17:00)).\n';
    const sandbox = noor(
        hours +
            rule('allow', 'family') +
            rule('allow', 'colleague', 'inside(C, work)', 'inside(C, hours_1)'),
    );
    return review(sandbox, async page => {
        await open(page, 'Try');
        await choose(page, 'Who', 'ana');
        await choose(page, 'Where', 'home');
        await field(page, 'When').fill('2025-03-04T10:00');
        const reason = 'But it is not at work and it is not on Mondays from 9:00 to 17:00.';
        await says(page, reason);
        assert.match(await page.locator('.verdict').innerText(), /Denied[^]*Any colleague can see/);
        assert.doesNotMatch(await page.locator('.verdict').innerText(), /inside\(|is_a\(|52\./);
        await open(page, 'Policy');
        await open(page, 'Try');
        await says(page, reason);
        await choose(page, 'Who', 'Another…');
        await field(page, 'Who: another name').fill('Mum');
        await says(page, 'Did you mean mum?');
        await says(page, 'No rule allows Mum anything.');
    });
});

test('names stay text, on the page and in a report', () => {
    const sandbox = noor();
    const name = "</script><img src=x onerror=alert(1)>'). halt. %";
    const shown = async page => {
        await page.getByRole('heading', {name, level: 2}).waitFor();
        await page
            .locator('.map .label', {hasText: 'onerror'})
            .first()
            .waitFor({state: 'attached'});
        assert.equal(await page.locator('img').count(), 0);
    };
    return review(sandbox, async page => {
        await open(page, 'Policy');
        await press(page, 'New rule');
        await field(page, 'Someone else').fill(name);
        await choose(page, 'Place', 'Draw a new area');
        assert.match(await preview(page), /an area of 300 m by 300 m/);
        await field(page, 'Name of this place').fill(name);
        await save(page, 'Save anyway');
        await shown(page);
        sandbox.tacit('-C', 'w', 'report', '-o', 'report.html');
        await visit(pathToFileURL(sandbox.path('report.html')), async report => {
            await shown(report);
            assert.equal(await report.getByRole('button', {name: /Edit|New rule/}).count(), 0);
        });
    });
});

test('a report is private, says what it holds, and prints whole; its rules alone can be shared', async () => {
    const sandbox = workspace('campus', 'week1.csv');
    const [{id}] = sandbox.json('-C', 'w', 'suggest');
    sandbox.tacit('-C', 'w', 'accept', id);
    const lone = Array.from(
        {length: 20},
        (_, n) => `policy(deny, p${n}, _, _, _, _, C) :- inside(C, campus).\n`,
    );
    sandbox.write('w/policy.pl', sandbox.read('w/policy.pl') + lone.join(''));
    sandbox.write('whole.html', 'an older report');
    chmodSync(sandbox.path('whole.html'), 0o644);
    assert.match(sandbox.tacit('-C', 'w', 'report', '-o', 'whole.html').stderr, /every contact/);
    sandbox.tacit('-C', 'w', 'report', '--rules-only', '-o', 'rules.html');
    for (const name of ['whole.html', 'rules.html'])
        assert.equal(statSync(sandbox.path(name)).mode & 0o777, 0o600);

    await visit(pathToFileURL(sandbox.path('whole.html')), async page => {
        await says(page, 'This report is private');
        assert.ok((await page.locator('.map').count()) < 21);
        await page.pdf();
        assert.equal(
            await page
                .locator('.map canvas')
                .evaluateAll(all => new Set(all.map(tile => tile.closest('.map'))).size),
            21,
        );
    });
    const [, data] = sandbox.read('rules.html').match(/id="data">(.*?)<\/script>/s);
    assert.doesNotMatch(data, /40\.?4|79\.?9|\bana\b|\bmum\b|Accepted/);
    await visit(pathToFileURL(sandbox.path('rules.html')), async page => {
        await says(
            page,
            /Any colleague can read maya's location for company at campus, on weekdays/,
        );
        await page.locator('.week').first().waitFor();
        assert.equal(await page.locator('.map').count(), 0);
    });
});

test('every view fits a phone, with large text too, and a map lets a finger scroll', () => {
    const sandbox = workspace('campus', 'week1.csv');
    return review(
        sandbox,
        async page => {
            for (const size of ['100%', '200%']) {
                await page.evaluate(size => (document.documentElement.style.fontSize = size), size);
                for (const view of [
                    'Suggestions',
                    'Questions',
                    'People',
                    'Places',
                    'Try',
                    'History',
                    'You',
                    'Policy',
                ]) {
                    await open(page, view);
                    if (view === 'Places') {
                        await page.locator('.leaflet-control-scale').waitFor();
                        assert.match(
                            await page
                                .locator('.map')
                                .evaluate(map => getComputedStyle(map).touchAction),
                            /pan-y/,
                        );
                    }
                    assert.equal(
                        await page.evaluate('document.documentElement.scrollWidth'),
                        360,
                        `${view} at ${size}`,
                    );
                }
            }
        },
        PHONE,
    );
});

test('tiles come from the host that the owner names, which is credited and never sees the token', async t => {
    const pixel = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');
    const tiles = createServer((_, reply) => reply.end(pixel)).listen(0, '127.0.0.1');
    t.after(() => tiles.close());
    await once(tiles, 'listening');
    const host = `127.0.0.1:${tiles.address().port}`;
    const asked = once(tiles, 'request');
    const credit = '© <b>Somebody</b>';
    const use = async page => {
        await page.locator('img.leaflet-tile-loaded').first().waitFor();
        await page.locator('.credit', {hasText: credit}).waitFor();
        const [{url, headers}] = await asked;
        assert.match(url, /^\/\d+\/\d+\/\d+\.png$/);
        assert.doesNotMatch(JSON.stringify(headers), /token/);
    };
    const words = [
        '-C',
        'w',
        'review',
        `--tiles=http://${host}/{z}/{x}/{y}.png`,
        `--attribution=${credit}`,
    ];
    await served(
        noor(rule('allow', 'family', 'inside(C, work)')),
        address => visit(address, use, {hosts: [address.host, host]}),
        {words},
    );
});
