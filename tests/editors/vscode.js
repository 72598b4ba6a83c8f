// Drives the extension in code-server and Chromium, all on loopback, as an author of the wfrp sample would.
// Usage: node vscode.js RULEC VSIX CODE_SERVER SCREENSHOT_FOLDER
const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { chromium } = require('playwright-core');

const [rulec, vsix, codeServer, screenshots] = process.argv.slice(2);
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'rulec-vscode-'));
const game = path.join(home, 'wfrp');
const folders = ['--user-data-dir', path.join(home, 'data'), '--extensions-dir', path.join(home, 'extensions')];
const env = { PATH: path.dirname(codeServer) + path.delimiter + process.env.PATH, HOME: home, EXTENSIONS_GALLERY: '{}' };

function configure() {
  fs.mkdirSync(path.join(game, '.vscode'));
  fs.writeFileSync(path.join(game, '.vscode/settings.json'), '{}');
  fs.mkdirSync(path.join(home, 'data/User'), { recursive: true });
  fs.writeFileSync(path.join(home, 'data/User/settings.json'), JSON.stringify({
    'rulec.path': rulec, 'rulec.language': 'fr',
    'telemetry.telemetryLevel': 'off', 'update.mode': 'none', 'extensions.autoCheckUpdates': false, 'extensions.autoUpdate': false,
    'json.schemaDownload.enable': false, 'chat.disableAIFeatures': true, 'workbench.enableExperiments': false, 'git.enabled': false,
    'workbench.startupEditor': 'none', 'workbench.secondarySideBar.defaultVisibility': 'hidden', 'files.autoSave': 'off',
    'editor.wordWrap': 'on', 'editor.minimap.enabled': false, 'editor.wordBasedSuggestions': 'off', 'editor.stickyScroll.enabled': false,
  }));
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    server.stdout.on('data', text => /listening on (http:\S+)/.test(text) && resolve(/listening on (http:\S+)/.exec(text)[1]));
    server.on('exit', () => reject(new Error('code-server ended')));
  });
}

async function author(page) {
  const shoot = name => page.screenshot({ path: path.join(screenshots, `${name}.png`) });
  const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const problems = words => page.locator(`[id="status.problems"][aria-label*="${words}"]`).waitFor();
  const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
  const pick = async (typed, shown) => {
    await press('Control+P');
    await page.locator('.quick-input-widget input').fill(typed);
    await see('.quick-input-list .monaco-list-row.focused', shown);
    await press('Enter');
    await page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
  };
  const open = async name => { await pick(name, name); await see('.tab.active', name); await see('.view-line', /\S/); };
  const goTo = (name, before) => {
    const lines = fs.readFileSync(path.join(game, name), 'utf8').split(before)[0].concat(before).split('\n');
    return pick(`:${lines.length}:${lines.at(-1).length + 1}`, String(lines.length));
  };

  await problems('No Problems');
  await open('etats.json');
  await goTo('etats.json', 'État Exté');
  await press('Backspace');
  await problems('Errors: 1');
  await page.locator('.squiggly-error').waitFor({ state: 'attached' });
  await press('Control+K', 'Control+I');
  await see('.monaco-hover', /référence état inexistant : Extnué\s*aide\s:.*«\sExténué\s»/s);
  await shoot('finding');
  await press('Escape', 'Control+.');
  await see('.action-widget .monaco-list-row.focused', 'Exténué');
  await shoot('fix');
  await press('Enter');
  await problems('No Problems');

  await goTo('etats.json', '"book": "LDB');
  await press('Backspace', 'Backspace', 'Backspace');
  await problems('Errors: 1');
  await page.keyboard.type('L');
  await press('Control+Space');
  const offer = page.locator('.suggest-widget .monaco-list-row', { hasText: /^LDB/ }); // VS Code's own guess has quotes
  await offer.waitFor();
  await shoot('completion');
  await offer.click();
  await problems('No Problems');
  await press('ArrowLeft', 'F12');
  await see('.tab.active', 'books.json');
  const line = fs.readFileSync(path.join(game, 'books.json'), 'utf8').split('"LDB"')[0].split('\n').length;
  await see('[id="status.editor.selection"]', `Ln ${line},`);
  await shoot('definition');

  await open('etats.rules');
  await see('[id="status.editor.mode"]', 'rulec');
  await page.waitForFunction(() => new Set([...document.querySelectorAll('.view-line span span')].map(part => part.className)).size > 5);
  await shoot('colours');
  await pick('>File: Save All Files', 'Save All Files');
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });
  assert.deepEqual(fs.readFileSync(path.join(game, 'etats.json')), fs.readFileSync(path.join(__dirname, '../../data/wfrp/etats.json')));

  fs.writeFileSync(path.join(game, '.vscode/settings.json'), JSON.stringify({ 'rulec.path': 'absent' }));
  await see('.notification-toast', 'The program "absent" was not found');
  await shoot('missing');
}

async function main() {
  fs.cpSync(path.join(__dirname, '../../data/wfrp'), game, { recursive: true });
  fs.mkdirSync(screenshots, { recursive: true });
  configure();
  execFileSync(codeServer, [...folders, '--install-extension', vsix], { env });
  const server = spawn(codeServer, [...folders, '--auth', 'none', '--bind-addr', '127.0.0.1:0', '--disable-telemetry',
    '--disable-update-check', '--disable-workspace-trust', '--disable-proxy', game], { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  let browser;
  try {
    const address = await addressOf(server);
    browser = await chromium.launch({
      executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
      args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });
    const page = await browser.newPage({ viewport: { width: 1000, height: 520 } });
    page.setDefaultTimeout(60000);
    await page.goto(address);
    await author(page).catch(async error => {
      await page.screenshot({ path: path.join(screenshots, 'failure.png') });
      throw error;
    });
    console.log(`The extension works. Screenshots are in ${screenshots}.`);
  } finally {
    await browser?.close();
    if (server.exitCode === null) {
      process.kill(-server.pid); // its own group, with the extension host and rulec
      await once(server, 'exit');
    }
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

main().catch(error => {
  console.error(error);
  process.exitCode = 1;
});
