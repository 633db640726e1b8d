// A real Kubernetes API server, on loopback: its audit log goes in, and the export is applied to it.

import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {generateKeyPairSync, randomUUID} from 'node:crypto';
import {once} from 'node:events';
import {request} from 'node:https';
import {createServer} from 'node:net';
import test from 'node:test';
import {setTimeout as pause} from 'node:timers/promises';
import {requireProgram, Sandbox} from '../support/program.mjs';
import {allowed, table} from './worlds.mjs';

const [etcd, apiServer] = ['etcd', 'kube-apiserver'].map(requireProgram);
const ROBOT = 'system:serviceaccount:shop:robot';
const USERS = ['ada', 'bo', 'cy', ROBOT, 'stranger'];
const NAMESPACES = ['shop', 'billing', 'search'];
const RBAC = '/apis/rbac.authorization.k8s.io/v1';

async function freePorts(count) {
    const servers = Array.from({length: count}, () => createServer().listen(0, '127.0.0.1'));
    await Promise.all(servers.map(server => once(server, 'listening')));
    const ports = servers.map(server => server.address().port);
    await Promise.all(servers.map(server => once(server.close(), 'close')));
    return ports;
}

async function until(condition, what) {
    for (let tries = 0; tries < 1200; ++tries) {
        if (await condition().catch(() => false)) return;
        await pause(100);
    }
    assert.fail(`gave up waiting for ${what}`);
}

const sandbox = new Sandbox();
const [port, storePort, peerPort] = await freePorts(3);
const tokens = new Map(['admin', ...USERS].map(user => [user, randomUUID()]));

function call(user, method, path, body) {
    const headers = {
        authorization: `Bearer ${tokens.get(user)}`,
        'content-type': 'application/yaml',
        accept: 'application/json',
    };
    const ca = sandbox.read('certificates/apiserver.crt');
    return new Promise((resolve, reject) => {
        const answered = async response => {
            const text = Buffer.concat(await response.toArray()).toString();
            resolve({status: response.statusCode, text});
        };
        request({host: '127.0.0.1', port, method, path, headers, ca}, answered)
            .on('error', reject)
            .end(body);
    });
}

async function administer(method, path, body) {
    const {status, text} = await call('admin', method, path, body);
    assert.ok(status < 300, text);
    return JSON.parse(text);
}

function start(program, flags) {
    const words = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    const child = spawn(program, words, {cwd: sandbox.folder, stdio: 'ignore'});
    child.unref();
    process.on('exit', () => child.kill('SIGKILL'));
}

test.before(async () => {
    const {privateKey} = generateKeyPairSync('ec', {namedCurve: 'P-256'});
    sandbox.write('key.pem', privateKey.export({type: 'sec1', format: 'pem'}));
    const logins = [...tokens].map(([user, token]) => [
        token,
        user,
        user,
        user === 'admin' ? 'system:masters' : 'people',
    ]);
    sandbox.write('tokens.csv', logins.join('\n'));
    const audit = {
        apiVersion: 'audit.k8s.io/v1',
        kind: 'Policy',
        rules: [{level: 'Metadata', users: USERS}],
    };
    sandbox.write('audit.json', JSON.stringify(audit));
    const [store, peer] = [storePort, peerPort].map(number => `http://127.0.0.1:${number}`);
    start(etcd, {
        'data-dir': 'store',
        'listen-client-urls': store,
        'advertise-client-urls': store,
        'listen-peer-urls': peer,
        'unsafe-no-fsync': true,
    });
    start(apiServer, {
        'etcd-servers': store,
        'bind-address': '127.0.0.1',
        'advertise-address': '127.0.0.1',
        'endpoint-reconciler-type': 'none',
        'secure-port': port,
        'cert-dir': 'certificates',
        'authorization-mode': 'RBAC',
        'token-auth-file': 'tokens.csv',
        'service-account-issuer': 'tacit',
        'service-account-key-file': 'key.pem',
        'service-account-signing-key-file': 'key.pem',
        'service-cluster-ip-range': '10.0.0.0/24',
        'audit-policy-file': 'audit.json',
        'audit-log-path': 'audit.log',
    });
    await until(async () => (await call('admin', 'GET', '/readyz')).status === 200, 'the server');
    for (const name of NAMESPACES) {
        await administer('POST', '/api/v1/namespaces', JSON.stringify({metadata: {name}}));
    }
    sandbox.write(
        'people.csv',
        'name,is_a,team\nada,developer,shop\nbo,developer,billing\ncy,operator,\n',
    );
});

/** Each request as tacit reads it, with the path that makes it. */
const REQUESTS = USERS.flatMap(subject =>
    [
        ...NAMESPACES.flatMap(target => {
            const [core, apps] = ['/api/v1', '/apis/apps/v1'].map(
                root => `${root}/namespaces/${target}`,
            );
            return [
                ['list', 'pods', `${core}/pods`],
                ['get', 'pods', `${core}/pods/web`],
                ['delete', 'pods', `${core}/pods/web`],
                ['get', 'pods/log', `${core}/pods/web/log`],
                ['list', 'secrets', `${core}/secrets`],
                ['get', 'deployments.apps', `${apps}/deployments/web`],
                ['get', 'deployments.apps/scale', `${apps}/deployments/web/scale`],
            ].map(([action, resource, path]) => ({action, target, resource, path}));
        }),
        {action: 'list', resource: 'nodes', path: '/api/v1/nodes'},
        {action: 'list', resource: 'pods', path: '/api/v1/pods'},
        {action: 'get', resource: '/metrics/slis', path: '/metrics/slis'},
    ].map(row => ({subject, ...row})),
);

async function served({subject, action, path}) {
    return (await call(subject, action === 'delete' ? 'DELETE' : 'GET', path)).status !== 403;
}

/** Replaces all earlier roles. */
async function apply(yaml) {
    const ours = '?labelSelector=app.kubernetes.io/managed-by=tacit';
    const collections = ['clusterrolebindings', 'clusterroles'].concat(
        NAMESPACES.flatMap(name =>
            ['rolebindings', 'roles'].map(kind => `namespaces/${name}/${kind}`),
        ),
    );
    for (const collection of collections)
        await administer('DELETE', `${RBAC}/${collection}${ours}`);
    for (const document of yaml.split(/^---\n/m).slice(1)) {
        const kind = /^kind: (\w+)/m.exec(document)[1].toLowerCase();
        const namespace = /^ {2}namespace: "(.*)"/m.exec(document)?.[1];
        const scope = namespace ? `/namespaces/${namespace}` : '';
        await administer('POST', `${RBAC}${scope}/${kind}s?fieldValidation=Strict`, document);
    }
}

/** The authoriser's cache follows a change after a moment. */
async function assertServed(expected) {
    let wrong;
    for (let tries = 0; tries < 20 && wrong?.length !== 0; ++tries) {
        await pause(100);
        const found = await Promise.all(REQUESTS.map(served));
        wrong = REQUESTS.filter((_, row) => found[row] !== expected[row]);
    }
    assert.deepEqual(wrong, []);
}

function exported(policy) {
    const {stdout, stderr} = sandbox.tacit(
        'export',
        '--kb',
        'people.csv',
        '--kb',
        policy,
        '--to',
        'rbac',
    );
    sandbox.write('requests.csv', table(REQUESTS));
    return {yaml: stdout, warnings: stderr, expected: allowed(sandbox, 'people.csv', policy)};
}

test('roles learned from the audit log allow its requests, and refuse others', async () => {
    const everything = `policy(allow, X, _, _, _, _) :- member(X, [ada, bo, cy, '${ROBOT}']).`;
    sandbox.write('wide.pl', everything);
    await apply(exported('wide.pl').yaml);
    const isWork = ({subject, action, target, resource}) =>
        ({
            ada: target === 'shop' && action !== 'delete' && resource !== 'secrets',
            bo: target === 'billing' && action !== 'delete' && resource !== 'secrets',
            cy: ['nodes', '/metrics/slis', 'deployments.apps/scale'].includes(resource),
            [ROBOT]: target === 'shop' && resource === 'secrets',
        })[subject];
    const review = JSON.stringify({
        spec: {user: 'ada', resourceAttributes: {verb: 'list', resource: 'pods'}},
    });
    const reviews = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
    await until(
        async () => (await administer('POST', reviews, review)).status.allowed,
        'the roles',
    );
    const work = REQUESTS.filter(isWork);
    for (const row of work) assert.ok(await served(row), JSON.stringify(row));
    const logged = async () =>
        sandbox.read('audit.log').split('"ResponseComplete"').length > work.length;
    await until(logged, 'the audit log');

    sandbox.tacit('learn', '--kb', 'people.csv', 'audit.log', '-o', 'learned.pl');
    const {yaml, warnings, expected} = exported('learned.pl');
    assert.equal(warnings, '');
    assert.deepEqual(
        REQUESTS.filter((row, index) => isWork(row) && !expected[index]),
        [],
    );
    assert.ok(expected.filter(Boolean).length < 2 * work.length);
    await apply(yaml);
    await assertServed(expected);
});

test('deny rules are cut out, and what Kubernetes cannot say is left out with a warning', async () => {
    sandbox.write(
        'mixed.pl',
        `time_zone('UTC').
        policy(allow, X, _, T, R, _) :- team(X, T), member(R, [pods, secrets]).
        policy(allow, cy, get, _, R, _) :- member(R, ['pods/log', 'deployments.apps']).
        policy(allow, ada, list, T, pods, _) :- absent(T).
        policy(allow, cy, list, shop, '*', _).
        policy(allow, cy, list, T, secrets, _) :- T \\= billing.
        policy(allow, cy, list, _, nodes, _, C) :- between_dates(C, '2000-01-01', '2100-01-01').
        policy(deny, bo, delete, _, _, _).
        policy(deny, ada, _, _, secrets, _, C) :- attribute(C, ip, A), in_network(A, '10.0.0.0/8').`,
    );
    const {yaml, warnings, expected} = exported('mixed.pl');
    const lines = [...warnings.matchAll(/^mixed\.pl:(\d+): warning/gm)].map(([, line]) =>
        Number(line),
    );
    assert.deepEqual([...new Set(lines)], [2, 4, 5, 6, 7, 9], warnings);
    const isLeftOut = ({subject, action, target, resource}) =>
        action === 'list' &&
        (subject === 'ada' ? !target : subject === 'cy' && resource === 'secrets');
    await apply(yaml);
    await assertServed(REQUESTS.map((row, index) => expected[index] && !isLeftOut(row)));
});
