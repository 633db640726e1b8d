// From an empty folder to accepted rules by the page alone, in each browser. Puppeteer drives them,
// since it can drive a stock Firefox.

import assert from 'node:assert/strict';
import test from 'node:test';
import {requirePackage, requireProgram, Sandbox} from '../support/program.mjs';
import {example, served} from './serving.mjs';

const puppeteer = await requirePackage('puppeteer-core');
const BROWSERS = {
    Chromium: {executablePath: requireProgram('chromium'), args: ['--no-sandbox']},
    Firefox: {executablePath: requireProgram('firefox-esr'), browser: 'firefox'},
};

/** Family always; colleagues at work on weekdays. */
const wouldAllow = question =>
    /family/.test(question) || /at work .*(Mon|Tues|Wednes|Thurs|Fri)day/.test(question);

async function firstRules(page) {
    const live = 'main:not([inert])';
    const says = text => page.waitForSelector(`::-p-text(${text})`);
    const press = name =>
        page.locator(`${live} ::-p-aria([name="${name}"][role="button"])`).click();
    const type = (name, text) =>
        page.locator(`::-p-aria([name="${name}"][role="textbox"])`).fill(text);
    const next = async heading => {
        await page.locator('.guide > a').click();
        await page.waitForSelector(`${live} h1::-p-text(${heading})`);
    };

    await type('Your name', 'Noor');
    await press('Start');
    await (await page.waitForSelector('[type=file]')).uploadFile(example('phone/Timeline.json'));
    await says('Recorded 38 positions');

    await next('People');
    for (const [names, circle] of [
        ['Mum, Dad', 'family'],
        ['Ana, Ben', 'colleagues'],
    ]) {
        await type('Names, with commas between', names);
        await page.locator('[list=circles]').fill(circle);
        await press('Add');
        await says(`to ${circle}.`);
    }

    await next('Places');
    await press('Save these names');
    await says('Saved. Name a place: home');

    await next('Questions');
    for (let count = 1; count <= 20; ++count) {
        const question = await page.$eval('.question h2', heading => heading.textContent);
        await press(wouldAllow(question) ? 'Yes' : 'No');
        await page.waitForSelector(`${live} .answers li:nth-child(${count})`);
    }

    await next('Suggestions');
    for (const version of [1, 2]) {
        await press('Accept');
        await says('Accepted.');
        if (version === 1) await page.locator('#notice .icon').click();
    }
    await page.locator('nav [href="#policy"]').click();
    await page.waitForSelector('.rule .map canvas');
    return page.$$eval('.rule .sentence', all => all.map(sentence => sentence.textContent));
}

/** Types into the fields of dates and of times, key by key, in the order of American English. */
async function typedRule(page) {
    const press = text => page.locator(`:is(button, summary)::-p-text(${text})`).click();
    const type = async (kind, ...texts) => {
        const inputs = await page.$$(`dialog [type=${kind}]`);
        for (const [index, text] of texts.entries()) await inputs[index].type(text);
    };
    await press('Edit');
    await press('Add hours');
    await type('time', '0815A', '0645P');
    await press('Only between two dates');
    await type('date', '03042031', '03202031');
    await page.waitForSelector('dialog .summary[aria-busy=false] ::-p-text(20 March 2031)');
    await page.locator('dialog footer .primary').click();
    await page.waitForSelector('#notice ::-p-text(Saved)');
}

async function launched(t, options) {
    const browser = await puppeteer.launch({
        ...options,
        env: {...process.env, TZ: 'Europe/Amsterdam'},
        defaultViewport: {width: 1280, height: 800},
    });
    t.after(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
    return page;
}

test('dates and times are typed in Firefox', async t => {
    const page = await launched(t, BROWSERS.Firefox);
    const sandbox = new Sandbox();
    sandbox.tacit('init', 'w');
    sandbox.write(
        'w/policy.pl',
        "policy_owner(noor).\ntime_zone('UTC').\npolicy(allow, mum, see, noor, location, _).\n",
    );
    await served(sandbox, address => page.goto(address.href).then(() => typedRule(page)));
    assert.match(sandbox.read('w/policy.pl'), /8:15, 18:45[^]*'2031-03-04', '2031-03-20'/);
});

for (const [name, options] of Object.entries(BROWSERS)) {
    test(`a newcomer gets two rules from twenty answers, in ${name}`, async t => {
        const page = await launched(t, options);
        const faults = [];
        page.on('pageerror', error => faults.push(error.message));
        const sandbox = new Sandbox();
        const sentences = await served(
            sandbox,
            address => page.goto(address.href).then(() => firstRules(page)),
            {words: ['review']},
        );

        assert.deepEqual(faults, []);
        const [colleagues, family] = sentences.sort();
        assert.equal(family, 'Family can see your location.');
        assert.match(colleagues, /^Colleagues can see your location at work/);
        const decided = (subject, [lat, lon]) =>
            sandbox.tacit(
                'decide',
                `--subject=${subject}`,
                '--action=see',
                '--target=Noor',
                '--resource=location',
                '--time=2025-03-11T11:00',
                `--lat=${lat}`,
                `--lon=${lon}`,
            ).stdout;
        const [home, work] = [
            [52.373, 4.8622],
            [52.3403, 4.8735],
        ];
        assert.deepEqual(
            [decided('Ben', work), decided('Ben', home), decided('Dad', home)],
            ['allow\n', 'deny\n', 'allow\n'],
        );
    });
}
