// Starts `rulec lsp`, and starts it again when a setting changes.
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as vscode from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';

import { findProgram } from './program';

let client: LanguageClient | undefined;
let lastRestart: Promise<void> = Promise.resolve();

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

async function complain(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, vscode.l10n.t('Open the setting'))) {
    await vscode.commands.executeCommand('workbench.action.openSettings', 'rulec.path');
  }
}

async function start(): Promise<void> {
  const settings = vscode.workspace.getConfiguration('rulec');
  const name = settings.get<string>('path') || 'rulec';
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const system = { platform: process.platform, searchPath: process.env.PATH ?? '', home: os.homedir(), isProgram };
  const command = findProgram(name, workspace, system);
  if (!command) {
    void complain(vscode.l10n.t(
      'The program "{0}" was not found, so nothing is checked. Install rulec, or give its path in the setting rulec.path.', name));
    return;
  }
  const language = settings.get<string>('language');
  const overlays = settings.get<string[]>('overlays') ?? [];
  const args = ['lsp', ...(language ? [`--lang=${language}`] : []), ...overlays.map(folder => `--overlay=${folder}`)];
  // A table may have any extension, so only the server can tell which files are the game's.
  client = new LanguageClient('rulec', 'rulec', { command, args }, { documentSelector: [{ scheme: 'file' }] });
  try {
    await client.start();
  } catch {
    void complain(vscode.l10n.t('"{0} lsp" did not start. It may be a version without the language server.', command));
  }
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  await stopping?.dispose().catch(() => undefined); // one that never started cannot be stopped
}

function restart(): Promise<void> {
  lastRestart = lastRestart.then(deactivate).then(start);
  return lastRestart;
}

export function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand('rulec.restart', restart),
    vscode.workspace.onDidChangeConfiguration(change => change.affectsConfiguration('rulec') && restart()),
  );
  return restart();
}
