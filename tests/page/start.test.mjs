// Setting a workspace up on the page, and the files that an owner drops on it.

import assert from 'node:assert/strict';
import {existsSync, mkdirSync, readdirSync} from 'node:fs';
import test from 'node:test';
import {gzipSync} from 'node:zlib';
import {Sandbox} from '../support/program.mjs';
import {
    buttonOf,
    field,
    noor,
    open,
    PLACES,
    press,
    preview,
    review,
    rule,
    save,
    says,
    told,
} from './browser.mjs';
import {served} from './serving.mjs';

const upload = (page, name, text) =>
    page
        .locator('[type=file]')
        .setInputFiles({name, mimeType: 'text/plain', buffer: Buffer.from(text)});

test('an address book is imported into circles', () => {
    const sandbox = noor(rule('allow', 'family'));
    const cards = [
        'FN:Aunt Bea\\, the elder\r\nCATEGORIES:myContacts,Family',
        'FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=5A=6F=\r\n=C3=AB',
        'item1.FN:The plum\r\n ber\r\nTEL:555',
    ];
    return review(sandbox, async page => {
        await open(page, 'People');
        await upload(
            page,
            'book.vcf',
            cards.map(card => `BEGIN:VCARD\r\n${card}\r\nEND:VCARD\r\n`).join(''),
        );
        await field(page, 'The plumber').waitFor();
        await field(page, 'Zoë').fill('friends');
        await press(page, 'Add these people');
        assert.match(await preview(page), /Can now see your location[^]*Aunt Bea, the elder/);
        await save(page);
        assert.ok(
            sandbox
                .policy()
                .endsWith(
                    "is_a('Aunt Bea, the elder', family).\nis_a('Zoë', friends).\nis_a(friends, contact).\n",
                ),
        );

        await upload(
            page,
            'google.csv',
            'First Name;Last Name;Labels\nCy;Dunn;Club ::: * myContacts\n;Eng;\n',
        );
        await press(page, 'Add these people');
        await told(page, 'Add Cy Dunn to Club');
        await press(page, 'Take Cy Dunn out of Club');
        await told(page, 'Saved. Take Cy Dunn out');
        await says(page, 'Nobody is in it');
        await press(page, 'Delete Club');
        await told(page, 'Delete the circle Club');
        assert.doesNotMatch(sandbox.policy(), /Club|Eng/);
        assert.equal(await buttonOf(page, 'Take mum out of family').count(), 0);

        await upload(page, 'numbers.csv', 'phone,email\n1,a@b\n');
        await told(page, 'numbers.csv: its first row must have the heading');
    });
});

test('leaving a circle shows who gains by it', () => {
    const sandbox = noor(
        `is_a(ben, rival).\n${rule('allow', 'colleague')}${rule('deny', 'rival')}`,
    );
    return review(sandbox, async page => {
        await open(page, 'People');
        await press(page, 'Take ben out of rival');
        assert.match(
            await preview(page),
            /Can now see your location anywhere, at any time\s+\+\s*ben\s+By the rule: No rival/,
        );
        assert.ok(!sandbox.allows('ben', 'work'));
        await save(page);
        assert.ok(sandbox.allows('ben', 'work'));
    });
});

test('a long history is taken, and a bad one is refused by its name and leaves nothing', () => {
    const sandbox = noor();
    mkdirSync(sandbox.path('w/.upload-killed'));
    const fixes = Array.from(
        {length: 20_000},
        (_, n) => `${1_741_000_000 + 600 * n},${52 + (n % 97) / 1e3},4.9\n`,
    );
    return review(sandbox, async page => {
        await upload(page, 'page.gpx', '<html>Sign in</html>');
        await told(page, /^page\.gpx/);
        await upload(page, '../fixes Zoë.csv.gz', gzipSync(`time,lat,lon\n${fixes.join('')}`));
        await told(page, 'Recorded 20,000 positions');
        assert.deepEqual(
            readdirSync(sandbox.path('w')).filter(name => /upload|fixes/.test(name)),
            [],
        );
        assert.equal(sandbox.policy(), PLACES);
    });
});

test('times of several offsets and no zone ask for one, and then every view works', () => {
    const sandbox = new Sandbox();
    sandbox.tacit('init', 'w');
    sandbox.write(
        'd.csv',
        'decision,subject,time\nallow,ana,2025-03-03T10:00+01:00\nallow,ana,2025-04-03T10:00+02:00\n',
    );
    sandbox.tacit('-C', 'w', 'record', 'd.csv');
    return review(sandbox, async page => {
        await page.getByRole('link', {name: 'Suggestions'}).click();
        await says(page, 'Choose your time zone');
        await save(page);
        await buttonOf(page, 'Accept').waitFor();
        assert.match(sandbox.read('w/policy.pl'), /time_zone\('Europe\/Amsterdam'\)/);
    });
});

test('what is typed in one view is still there after a look at another', () =>
    review(noor(), async page => {
        await open(page, 'People');
        await field(page, 'Names, with commas between').fill('Cy, Dee');
        await open(page, 'Places');
        await open(page, 'People');
        assert.equal(await field(page, 'Names, with commas between').inputValue(), 'Cy, Dee');
    }));

test('in a folder that holds other things, the workspace is my-policy, and is found again', async () => {
    const sandbox = new Sandbox();
    sandbox.write('notes.txt', '');
    for (const _ of ['made', 'found']) await served(sandbox, () => {}, {words: ['review']});
    assert.deepEqual(readdirSync(sandbox.folder).sort(), ['my-policy', 'notes.txt']);
    assert.ok(existsSync(sandbox.path('my-policy/tacit.db')));
});
