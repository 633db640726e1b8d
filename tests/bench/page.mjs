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
    await page.locator('main:not([inert])').waitFor();
}

const press = name => () => button(name).dispatchEvent('click');
const settled = 'body:has(main:not([inert])) #notice span';

console.log('| step | ms |\n|---|---|');
await served(sandbox, async address => {
    await time('open, until the first map is drawn', () => page.goto(address.href), '.map canvas');
    await button('Edit').click();
    await page.getByText('Nothing has changed').waitFor();
    await time(
        'preview an edit',
        () => page.getByRole('checkbox', {name: 'Anyone'}).dispatchEvent('click'),
        '.summary[aria-busy=false]',
    );
    await time('save it', press('Save'), settled);
    await time('undo', press('Undo'), settled);
    await time('list the suggestions', () => link('Suggestions').click(), '.suggestion');
    await time('accept one, until the next are listed', press('Accept'), settled);
    await time('show a question', () => link('Questions').click(), '.question');
    await time('answer it, until the next is shown', press('No'), settled);
    await link('Try').click();
    const who = page.getByRole('combobox', {name: 'Who', exact: true});
    await who.waitFor();
    await time('try a request', () => who.selectOption({index: 1}), '.verdict .badge');
});
await browser.close();
