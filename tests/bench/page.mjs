// Times the review page of a workspace in Chromium: node tests/bench/page.mjs WORKSPACE
// It works on a copy, which must have a suggestion with a place.

import {cpSync} from 'node:fs';
import {served} from '../page/serving.mjs';
import {requirePackage, requireProgram, Sandbox} from '../support/program.mjs';

const {chromium} = await requirePackage('playwright-core');
const browser = await chromium.launch({executablePath: requireProgram('chromium')});
const page = await browser.newPage();
const sandbox = new Sandbox();
cpSync(process.argv[2], sandbox.path('w'), {recursive: true});
sandbox.tacit('-C', 'w', 'accept', sandbox.json('-C', 'w', 'suggest')[0].id);

const button = name => page.getByRole('button', {name, exact: true}).first();
const link = name => page.getByRole('link', {name});

/** From the start of `action` until `selector` matches. */
async function time(label, action, selector) {
    const start = performance.now();
    await action();
    await page.waitForFunction(css => document.querySelector(css), selector);
    console.log(`| ${label} | ${Math.round(performance.now() - start)} |`);
}

/** From the request for `route` until its answer. */
async function answer(label, action, route) {
    const finished = page.waitForEvent('requestfinished', sent => sent.url().includes(route));
    await action();
    console.log(`| ${label} | ${Math.round((await finished).timing().responseEnd)} |`);
    await page.waitForLoadState('networkidle');
}

console.log('| step | ms |\n|---|---|');
await served(sandbox, async address => {
    await time('open, until the first map is drawn', () => page.goto(address.href), '.map canvas');
    await button('Edit').click();
    await page.getByText('Nothing has changed').waitFor();
    await answer('preview an edit', () => button('Any time').click(), '/preview');
    await answer('save it', () => button('Save').click(), '/edit');
    await answer('undo', () => button('Undo').click(), '/undo');
    await time('list the suggestions', () => link('Suggestions').click(), '.suggestion');
    await answer('accept', () => button('Accept').click(), '/accept');
    await answer('reject', () => button('Reject').click(), '/reject');
    await time('list the questions', () => link('Questions').click(), '.question');
    await answer('answer one', () => button('No').click(), '/answer');
    await link('Try').click();
    const who = page.getByRole('combobox', {name: 'Who', exact: true});
    await answer('try a request', () => who.selectOption({index: 1}), '/decide');
});
await browser.close();
