// Two people on their phones, from their invitations on, with no shell after those.

import assert from 'node:assert/strict';
import test from 'node:test';
import {HOME, Household, WORK} from '../serve/household.mjs';
import {basic} from '../serve/server.mjs';
import {field, open, PHONE, press, says, told, visit} from './browser.mjs';

/** With SCREENSHOTS=FOLDER, each step is kept there. */
async function fits(page, name) {
    const isWide = 'frame.scrollWidth > frame.clientWidth';
    assert.equal(await page.evaluate(isWide), false, name);
    if (process.env.SCREENSHOTS)
        await page.screenshot({path: `${process.env.SCREENSHOTS}/${name}.png`});
}

/** Signs in, and gives the app the settings in the link. Returns how that app then posts. */
async function join(home, page) {
    await fits(page, 'invitation');
    await press(page, 'Sign in on this device');
    await says(page, 'Connect your phone');
    await fits(page, 'welcome');
    await press(page, 'Set up OwnTracks');
    const link = await page.getByRole('link', {name: 'Open in OwnTracks'}).getAttribute('href');
    await fits(page, 'setup');
    await press(page, 'Close');
    const {username, password} = JSON.parse(atob(new URL(link).searchParams.get('inline')));
    return place => home.go(basic(username, password), place);
}

test('two phones', async t => {
    const home = await Household.of(t, {});
    const [first, second] = ['noor', 'omar'].map(
        name => new URL(home.admin('invite', name).stdout),
    );
    const story = async (noor, omar) => {
        const [moveNoor, moveOmar] = [await join(home, noor), await join(home, omar)];
        await moveNoor(HOME);
        await moveOmar(WORK);
        for (const page of [noor, omar]) await page.reload();
        assert.match(home.read('family/noor/policy.pl'), /Europe\/Amsterdam/);

        await press(omar, 'Ask where noor is');
        await says(omar, 'You asked just now');
        await says(noor, 'May omar see your location');
        await fits(noor, 'question');
        await press(noor, 'Once');
        await says(omar, '3.9 km north-east of you');
        await omar.locator('.person.exact').getByText('noor').waitFor();
        await fits(omar, 'answered');

        await press(omar, 'Share with noor');
        await fits(omar, 'share');
        await press(omar, '1 hour');
        await told(omar, /sharing your exact position until .* with noor/);
        assert.equal((await moveNoor(HOME))[1].lat, WORK.lat);

        await press(omar, 'Pause');
        await press(omar, '3 hours');
        await says(omar, 'Sharing is paused until');
        await fits(omar, 'paused');
        assert.deepEqual(await moveNoor(HOME), []);
        await press(omar, 'Resume');
        await says(omar, 'Was last shown your exact position');

        await press(noor, 'Share with omar');
        await noor.getByRole('radio', {name: 'Town'}).check();
        await press(noor, 'Always');
        await says(noor, 'omar can see your town');
        await fits(noor, 'always');
        await press(noor, 'Share');
        await told(noor, 'Saved');

        await press(noor, 'Share by a link');
        await noor.getByRole('radio', {name: 'Neighbourhood'}).check();
        await press(noor, '1 hour');
        const link = new URL(await field(noor, 'The link').inputValue());
        await fits(noor, 'link');
        await press(noor, 'Close');
        await visit(
            link,
            async guest => {
                await says(guest, 'somewhere in a neighbourhood');
                await fits(guest, 'guest');
                await press(noor, 'End the link');
                await told(noor, 'It has ended');
                await guest.reload();
                await says(guest, 'This link has ended');
            },
            PHONE,
        );

        await open(noor, 'Activity');
        await fits(noor, 'activity');
        await open(omar, 'You');
        await fits(omar, 'you');
        await press(omar, 'Delete my account');
        await field(omar, 'Type omar to confirm').fill('omar');
        await press(omar, 'Delete everything');
        await says(omar, 'Ask for an invitation');
        await open(noor, 'Map');
        await says(noor, 'Nobody else has been invited');
    };
    await visit(first, noor => visit(second, omar => story(noor, omar), PHONE), PHONE);
});

test("a firm asks from its page, and an owner sees the server's own rules", async t => {
    const home = new Household();
    home.write('rules.pl', 'policy(deny, _, see, _, location, advertising).\n');
    await home.open(t, ['--kb', 'rules.pl']);
    const owner = new URL(home.admin('invite', 'noor').stdout);
    const firm = new URL(home.admin('invite', 'zCars', '--no-workspace').stdout);
    const story = async (noor, zCars) => {
        await (
            await join(home, noor)
        )(HOME);
        await press(zCars, 'Sign in on this device');
        await field(zCars, 'Where is').fill('noor');
        await field(zCars, 'What for').fill('pickup');
        await press(zCars, 'Ask');
        await press(noor, 'Once');
        await says(zCars, 'to within 10 m');
        await fits(zCars, 'firm');
        await open(noor, 'Policy');
        await says(noor, 'advertising');
        await says(noor, 'Only whoever runs this server can change it');

        home.write('family/noor/policy.pl', 'policy(');
        await noor.goto(owner.origin);
        await says(noor, 'nothing is being shared');
        await fits(noor, 'broken');
    };
    await visit(owner, noor => visit(firm, zCars => story(noor, zCars), PHONE), PHONE);
});
