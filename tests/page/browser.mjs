// The review page in Chromium, of which the tests of a file share one. Every visit also fails on a
// script error, a breach of the content security policy, or a request to anywhere but the page's own
// server.

import assert from 'node:assert/strict';
import {after} from 'node:test';
import {requirePackage, requireProgram, Sandbox} from '../support/program.mjs';
import {served} from './serving.mjs';

const {chromium} = await requirePackage('playwright-core');
const browser = await chromium.launch({executablePath: requireProgram('chromium')});
after(() => browser.close());

export const PHONE = {viewport: {width: 360, height: 740}, isMobile: true, hasTouch: true};

export async function visit(address, use, {hosts = [address.host], ...device} = {}) {
    const page = await browser.newPage({
        viewport: {width: 1280, height: 800},
        timezoneId: 'Europe/Amsterdam',
        ...device,
    });
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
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
    } catch (error) {
        error.message += `\nThe page says:\n${await page.locator('body').innerText()}`;
        throw error;
    } finally {
        await page.close();
        assert.deepEqual(faults, []);
    }
}

export const review = (sandbox, use, options) =>
    served(sandbox, address => visit(address, use, options));

/** What the owner can reach: the dialog, if one is open. */
const front = page => page.locator('dialog, body:not(:has(dialog))');

export const buttonOf = (page, name) =>
    front(page).getByRole('button', {name, exact: true}).first();
export const press = (page, name) => buttonOf(page, name).click();
export const field = (page, name) =>
    front(page)
        .getByRole('combobox', {name, exact: true})
        .or(front(page).getByLabel(name, {exact: true}))
        .last();
export const choose = (page, name, label) => field(page, name).selectOption({label});
export const tick = (page, name) =>
    front(page).getByRole('checkbox', {name, exact: true}).last().click();
export const says = (page, text) => front(page).getByText(text).first().waitFor();
export const told = (page, text) => page.locator('#notice').getByText(text).waitFor();

/** As when the owner comes back from a text editor or another tab. */
export const comeBack = page => page.evaluate("dispatchEvent(new Event('focus'))");

export async function open(page, name) {
    await page.getByRole('navigation').getByRole('link', {name}).click();
    await page.locator('main:not([inert])').getByRole('heading', {name, level: 1}).waitFor();
}

/** Waits until the dialog shows the outcome of the draft as it now is, and gives all that it says. */
export async function preview(page) {
    await page.locator('dialog .summary[aria-busy=false]').waitFor();
    return (await page.locator('dialog :is(.summary, .outcome)').allInnerTexts()).join('\n');
}

export async function save(page, verb = 'Save') {
    await press(page, verb);
    await told(page, 'Saved');
    await press(page, 'Dismiss');
}

export async function drag(page, from, to) {
    await from.hover();
    const {x, y, width, height} = await from.boundingBox();
    await page.mouse.down();
    if (Array.isArray(to)) {
        await page.mouse.move(x + width / 2 + to[0], y + height / 2 + to[1], {steps: 4});
    } else {
        await to.hover();
    }
    await page.mouse.up();
}

export async function typeEdge(page, edge, degrees) {
    const input = page.getByRole('spinbutton', {name: edge});
    if (!(await input.isVisible())) await page.locator('dialog').getByText('Coordinates').click();
    await input.fill(String(degrees));
}

export const PEOPLE = `is_a(ana, colleague). is_a(ben, colleague). is_a(mum, family).
is_a(colleague, contact). is_a(family, contact).
`;
export const PLACES = `policy_owner(noor).
time_zone('Europe/Amsterdam').
cuboid(home, box(52.372, 4.86, 52.374, 4.864), always).
cuboid(work, box(52.339, 4.872, 52.341, 4.875), always).
`;
export const SPOTS = {home: [52.373, 4.862], work: [52.34, 4.873], north: [52.3408, 4.873]};

/** A workspace of Noor's, with her people, her places and these rules. */
export function noor(rules = '') {
    const sandbox = new Sandbox();
    sandbox.tacit('init', 'w');
    sandbox.write('w/knowledge.pl', PEOPLE);
    sandbox.write('w/policy.pl', PLACES + rules);
    sandbox.policy = () => sandbox.read('w/policy.pl');
    /** Whether someone may see her at a spot, at a time of the week from Monday 3 March 2025. */
    sandbox.allows = (subject, spot, time = '03T10:00', purpose = 'company') => {
        const [lat, lon] = SPOTS[spot] ?? spot;
        const request = {
            subject,
            action: 'see',
            target: 'noor',
            resource: 'location',
            purpose,
            lat,
            lon,
            time: `2025-03-${time}`,
        };
        const flags = Object.entries(request).map(([key, value]) => `--${key}=${value}`);
        return sandbox.tacit('-C', 'w', 'decide', ...flags).status === 0;
    };
    return sandbox;
}

/** A rule about seeing Noor's location. */
export function rule(effect, circle, ...tests) {
    const goals = [`is_a(X, ${circle})`, ...tests].join(', ');
    return `policy(${effect}, X, see, noor, location, _, ${tests.length ? 'C' : '_'}) :- ${goals}.\n`;
}
