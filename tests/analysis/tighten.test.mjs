// Cutting rights down from a log: filters, what is unused, the gates, and an export's proof of itself.

import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import test from 'node:test';
import {root, Sandbox} from '../support/program.mjs';

const APP = 'system:serviceaccount:shop:app';
const REAPER = 'system:serviceaccount:kube-system:namespace-controller';
const GROUPS = {cy: ['ops'], dee: ['sales']};

/** An audit log. Each line is `day user verb namespace resource name status`, with `-` for none. */
function audit(...lines) {
    const events = lines.map((line, index) => {
        const [day, username, verb, namespace, path, name, code = '200'] = line
            .split(' ')
            .map(word => (word === '-' ? undefined : word));
        const [resource, subresource] = path.split('/');
        return JSON.stringify({
            auditID: `${index}`,
            stage: 'ResponseComplete',
            verb,
            user: {username, groups: GROUPS[username]},
            objectRef: {namespace, resource, subresource, name},
            responseStatus: {code: Number(code)},
            requestReceivedTimestamp: `2027-01-${day}T10:00:00.5Z`,
        });
    });
    return `${events.join('\n')}\n`;
}

function world(policy, ...lines) {
    const sandbox = new Sandbox();
    sandbox.write('p.pl', policy);
    sandbox.write('audit.log', audit(...lines));
    return sandbox;
}

const WEEK = [
    '04 ada list shop pods',
    '06 ada list shop pods',
    `05 ${APP} get shop secrets db`,
    '07 bo list billing pods',
];
const POLICY = `policy(allow, ada, A, shop, R, _) :- member(A, [list, watch]), member(R, [pods, secrets]).
    policy(allow, '${APP}', _, _, _, _).
    policy(allow, bo, list, billing, pods, _).`;

test('filters choose by subject and time, in each command', () => {
    const sandbox = world(POLICY, ...WEEK);
    const read = (...flags) =>
        sandbox.json('score', '--kb', 'p.pl', 'audit.log', ...flags).decisions;
    assert.equal(read('--only', 'ada', '--only', 'bo'), 3);
    assert.equal(read('--except', 'system:{name}'), 3);
    assert.equal(read('--only', '{name}', '--except', 'ada'), 2);
    assert.equal(read('--since', '2027-01-05', '--until', '2027-01-06'), 2);
    assert.equal(read('--until', '2027-01-06T10:00:00Z'), 2);
    assert.equal(read('--since', '2027-01-06T11:00:00+01:00'), 2);
    assert.equal(read('--until', '2027-01-05', '--zone', '-11:00'), 3);
    assert.equal(read('audit.log', '--since', '2027-01-07'), 2);

    const rows = sandbox.json('decide', '--kb', 'p.pl', 'audit.log', '--since', '2027-01-06');
    assert.deepEqual(
        rows.map(row => row.subject),
        ['ada', 'bo'],
    );
    const {rules} = sandbox.json('learn', 'audit.log', '--only', 'bo');
    assert.deepEqual(
        rules.map(rule => rule.clause.trim()),
        ['policy(allow, bo, list, billing, pods, _).'],
    );
    sandbox.tacit('init', 'w');
    assert.equal(sandbox.json('-C', 'w', 'record', 'audit.log', '--except', 'ada').added, 2);
    assert.equal(sandbox.json('-C', 'w', 'score', '--only', 'bo').decisions, 1);

    assert.throws(() => read('--only', 'cy'), /leave none of 4 decisions/);
    assert.throws(() => read('--except', 'system:*'), /pattern such as 'system:\{name\}'/);
    assert.throws(() => read('--since', 'monday'), /takes a date or a time/);
    sandbox.write('plain.csv', 'subject,decision\nada,allow\n');
    assert.throws(() => read('plain.csv', '--since', '2027-01-01'), /plain.csv:2: .* has no time/);
});

test('unused lists the dangerous rights first, and the last use of the others', () => {
    const sandbox = world(POLICY, ...WEEK);
    const unused = (...flags) => sandbox.tacit('unused', '--kb', 'p.pl', 'audit.log', ...flags);
    const {status, stdout} = unused();
    assert.equal(status, 1);
    assert.equal(
        stdout,
        `The log has 4 requests, from 2027-01-04T10:00:00Z to 2027-01-07T10:00:00Z.
In all, 6 rights: 4 unused, 3 of them dangerous.

ada has 4 rights: 3 unused, 2 of them dangerous
  dangerous  list, watch on secrets (shop)
  unused     watch on pods (shop)
  used       list on pods (shop): 2 times, last at 2027-01-06T10:00:00Z

${APP} has 1 right: 1 unused, 1 of them dangerous
  dangerous  any action on any resource (any target); used only for get on secrets named db (shop): 1 time, last at 2027-01-05T10:00:00Z

bo has 1 right: 0 unused, 0 of them dangerous
  used       list on pods (billing): 1 time, last at 2027-01-07T10:00:00Z
`,
    );
    assert.equal(unused('--only', 'bo').status, 0);
    assert.deepEqual(JSON.parse(unused('--only', 'bo', '--json').stdout).subjects, [
        {
            subject: 'bo',
            rights: [
                {
                    action: 'list',
                    target: 'billing',
                    resource: 'pods',
                    purpose: {described: 'any purpose'},
                    name: {described: 'any name'},
                    state: 'used',
                    dangerous: false,
                    uses: 1,
                    last_use: '2027-01-07T10:00:00Z',
                    rules: ['p.pl:3'],
                },
            ],
        },
    ]);
});

test('unused follows classes, patterns, denials and hours, and names what it cannot follow', () => {
    const sandbox = new Sandbox();
    sandbox.write(
        'p.pl',
        `time_zone('UTC'). is_a(ann, clerk). is_a(bob, clerk).
        cuboid(day, anywhere, weekly([mon], 9:00, 17:00)).
        policy(allow, X, read, _, R, _, C) :- is_a(X, clerk), matches(R, '/orders/{number}'), inside(C, day).
        policy(allow, X, read, _, R, _) :- is_a(X, clerk), matches(R, '/docs/**').
        policy(deny, bob, _, _, _, _).`,
    );
    sandbox.write(
        'd.csv',
        'subject,action,resource,time,decision\nann,read,/orders/7,2027-01-04T10:00Z,allow\n',
    );
    const {subjects} = sandbox.json('unused', '--kb', 'p.pl', 'd.csv');
    assert.deepEqual(
        subjects.map(({subject, rights}) => [
            subject,
            ...rights.map(r => `${r.state} ${r.resource.described}`),
        ]),
        [['ann', "unused any name like '/docs/**'", "used any name like '/orders/{number}'"]],
    );
    const gate = (...flags) =>
        sandbox.tacit('unused', '--kb', 'p.pl', 'd.csv', '--fail-on', 'dangerous', ...flags);
    assert.equal(gate().status, 0);
    sandbox.write('odd.pl', 'policy(allow, X, read, _, x, _) :- sub_atom(X, 0, _, _, adm).');
    const odd = gate('--kb', 'odd.pl');
    assert.equal(odd.status, 1);
    assert.match(odd.stdout, /odd.pl:1: this rule's rights cannot all be listed/);
});

test('score groups refusals by subject and cause', () => {
    const sandbox = world(
        'policy(deny, _, _, _, secrets, _).',
        '04 bo get shop secrets db',
        ...[...'abcdeff'].map(resource => `04 bo list shop ${resource}`),
    );
    const {stdout} = sandbox.tacit('score', '--kb', 'p.pl', 'audit.log');
    assert.equal(
        stdout.split('\n\n')[1],
        `bo: 7 refusals (no rule allows them)
  audit.log:7: list shop f, 2 times
  audit.log:2: list shop a
  audit.log:3: list shop b
  audit.log:4: list shop c
  audit.log:5: list shop d
  and 1 other request
audit.log:1: refusal: bo get shop secrets (denied by p.pl:1)
`,
    );
    assert.deepEqual(sandbox.json('score', '--kb', 'p.pl', 'audit.log').refusal_groups, [
        {subject: 'bo', rule: null, count: 7},
        {subject: 'bo', rule: 'p.pl:1', count: 1},
    ]);
});

test('learn can fail on any grant beyond those seen', () => {
    const sandbox = world('', ...WEEK, '07 bo list - pods');
    const gate = (...words) => sandbox.tacit('learn', '--fail-on', 'unseen', ...words);
    assert.equal(gate('audit.log').status, 0);

    const table = rows => `subject,action,resource,decision\n${rows.join(',allow\n')},allow\n`;
    sandbox.write(
        'paths.csv',
        table(Array.from({length: 40}, (_, n) => `ann,GET,/orders/${7 * n}`)),
    );
    const pattern = gate('paths.csv');
    assert.match(pattern.stdout, /matches\(/);
    assert.equal(pattern.status, 1);

    const taxi = `${root}/examples/taxi`;
    assert.equal(gate(`${taxi}/decisions.csv`).status, 0);
    const wider = gate('--kb', `${taxi}/knowledge.pl`, `${taxi}/decisions.csv`);
    assert.equal(wider.status, 1);
    assert.match(wider.stderr, /error: this rule may grant .* Any regFirm/);

    sandbox.write(
        'all.csv',
        table(Array.from({length: 40}, (_, n) => `${'u'.repeat(n + 1)},read,x`)),
    );
    const open = gate('all.csv', '--open', 'subject');
    assert.match(open.stdout, /policy\(allow, _, read/);
    assert.equal(open.status, 1);
});

test('an export that leaves out a right is written only if that is accepted', () => {
    const sandbox = world("policy(allow, 'arn:aws:iam::1:role/a', get, shop, pods, care).");
    for (const format of ['rbac', 'iam']) {
        const words = ['export', '--kb', 'p.pl', '--to', format, '-o', format];
        const refused = sandbox.tacit(...words);
        assert.equal(refused.status, 1);
        assert.match(refused.stderr, /^p.pl:1: .*purpose.*\n.*nothing is written/);
        assert.ok(!existsSync(sandbox.path(format)));
        assert.equal(sandbox.tacit(...words, '--accept-narrower').status, 0);
        assert.ok(existsSync(sandbox.path(format)));
    }
});

const exported = (sandbox, ...words) =>
    sandbox.tacit('export', '--kb', 'p.pl', '--to', 'rbac', ...words);
const roleNames = yaml =>
    [...yaml.matchAll(/Role\nmetadata:\n {2}name: "(.*)"/g)].map(([, name]) => name);

test('an export replays the log against the roles that it writes', () => {
    const groups = `kubernetes_group(ops). is_a(cy, ops). policy(allow, X, list, _, nodes, _) :- is_a(X, ops).`;
    const sandbox = world(
        `${POLICY}\n${groups}`,
        ...WEEK,
        '08 cy list - nodes',
        '09 bo list shop pods',
    );
    const whole = exported(sandbox, 'audit.log');
    assert.deepEqual([whole.status, whole.stdout], [1, '']);
    assert.match(whole.stderr, /audit.log:6: refusal: bo list shop pods/);
    const earlier = exported(sandbox, 'audit.log', '--until', '2027-01-08');
    assert.equal(earlier.status, 0);
    assert.match(earlier.stderr, /Replayed 5 requests .* refuses 0/);

    sandbox.write('p.pl', 'policy(allow, bo, list, T, pods, _) :- T \\= kube.');
    const lossy = exported(sandbox, 'audit.log', '--only', 'bo', '--accept-narrower');
    assert.equal(lossy.status, 0);
    assert.match(lossy.stderr, /Replayed 2 requests .* refuses 2/);
});

test('a namespace gets no roles once its deletion has finished, unless it is made again', () => {
    const sandbox = world(
        'policy(allow, ada, list, T, pods, _) :- member(T, [gone, back, tried]).',
        '04 ada list gone pods',
        '07 admin create - namespaces back 201',
        '05 admin delete tried namespaces tried',
        `06 ${REAPER} update gone namespaces/finalize gone`,
        `06 ${REAPER} update back namespaces/finalize back`,
    );
    const {stdout, stderr} = exported(sandbox, 'audit.log', '--only', 'ada');
    assert.deepEqual(
        [...new Set(stdout.match(/namespace: .*/g))],
        ['namespace: "back"', 'namespace: "tried"'],
    );
    assert.match(stderr, /sets aside 1 request: gone\./);
});

test('roles have readable names in a stable order, and only a named export offers to prune', () => {
    const sandbox = world(POLICY);
    const named = exported(sandbox, '--name', 'web').stdout;
    assert.deepEqual(roleNames(named), [
        'web:serviceaccount:shop:app',
        'web:user:bo',
        'web:user:ada',
    ]);
    assert.match(named, /--prune -l tacit-export=web /);
    assert.doesNotMatch(exported(sandbox).stdout, /--prune|kubectl delete/);
    sandbox.write('p.pl', POLICY.split('\n').reverse().join('\n'));
    assert.equal(exported(sandbox, '--name', 'web').stdout, named);
    assert.throws(() => exported(sandbox, '--name', 'a b'), /--name takes/);
});

test('a group is bound only to what any newcomer to it may do', () => {
    const sandbox = world(`kubernetes_group(dev). kubernetes_group(temp).
        is_a(ada, dev). is_a(tim, temp). team(ada, shop).
        policy(allow, X, list, shop, R, _) :- is_a(X, dev), member(R, [pods, secrets]).
        policy(allow, X, get, T, pods, _) :- is_a(X, dev), team(X, T).
        policy(deny, X, _, _, secrets, _) :- is_a(X, temp).`);
    const {stdout} = exported(sandbox);
    assert.deepEqual(roleNames(stdout), ['tacit:group:dev', 'tacit:user:ada']);
    assert.deepEqual(stdout.match(/(?<=(resources|verbs): \[").*(?="\])/g), [
        ...['pods', 'list'],
        ...['pods', 'get', 'secrets', 'list'],
    ]);
});

test("a cluster's object with a stray namespace gets a ClusterRole", () => {
    const sandbox = new Sandbox();
    const events = audit('04 dee create shop nodes n1 201', '04 dee update shop nodes n1')
        .trim()
        .split('\n');
    const paths = ['/api/v1/nodes', '/api/v1/nodes/n1'];
    const logged = events.map((event, n) =>
        JSON.stringify({...JSON.parse(event), requestURI: paths[n]}),
    );
    sandbox.write('audit.log', logged.join('\n'));
    sandbox.tacit('learn', 'audit.log', '-o', 'p.pl');
    const {stdout} = exported(sandbox);
    assert.deepEqual(stdout.match(/^kind: .*/gm), [
        'kind: ClusterRole',
        'kind: ClusterRoleBinding',
    ]);
});

test("the log says who is in a group, for a cluster's roles and for the replay", () => {
    const rule = 'policy(allow, X, list, _, R, _) :- is_a(X, ops), member(R, [nodes, secrets]).';
    const sandbox = world(
        `kubernetes_group(ops). is_a(dee, ops). ${rule}`,
        '04 cy list - nodes',
        '04 dee list - nodes',
    );
    const {status, stderr} = exported(sandbox, 'audit.log');
    assert.equal(status, 1);
    assert.match(stderr, /^audit.log:2: refusal: dee list nodes.*\nReplayed 2 .* refuses 1/);

    exported(sandbox, '-o', 'roles.yaml');
    const {subjects} = sandbox.json('unused', '--kb', 'roles.yaml', 'audit.log');
    assert.deepEqual(
        subjects.map(({subject, rights}) => [
            subject,
            ...rights.map(r => `${r.state} ${r.resource}`),
        ]),
        [['cy', 'unused secrets', 'used nodes']],
    );
    assert.equal(sandbox.json('score', '--kb', 'roles.yaml', 'audit.log').refusals, 1);

    sandbox.write('p.pl', `is_a(dee, ops). ${rule}`);
    const rows = sandbox.json('decide', '--kb', 'p.pl', 'audit.log');
    assert.deepEqual(
        rows.map(row => row.decision),
        ['deny', 'allow'],
    );

    sandbox.write('p.pl', `kubernetes_group(ops). ${rule} policy(deny, cy, _, _, _, _).`);
    assert.throws(
        () => exported(sandbox, 'audit.log'),
        /audit.log:1: error: the export would allow/,
    );
});
