// Finds the rulec program, so that its absence can be explained before anything is started.
import * as path from 'node:path';

export interface System {
  platform: NodeJS.Platform;
  searchPath: string;
  home: string;
  isProgram(file: string): boolean;
}

/** The file that the setting names. A bare name is sought on the PATH, and never in the workspace. */
export function findProgram(setting: string, workspace: string | undefined, system: System): string | undefined {
  const windows = system.platform === 'win32';
  const paths = windows ? path.win32 : path.posix;
  const name = windows && !/\.exe$/i.test(setting) ? `${setting}.exe` : setting;
  let candidates: string[];
  if (/^~[/\\]/.test(name)) {
    candidates = [paths.join(system.home, name.slice(2))];
  } else if (paths.isAbsolute(name)) {
    candidates = [name];
  } else if (paths.basename(name) !== name) {
    candidates = workspace ? [paths.join(workspace, name)] : [];
  } else {
    candidates = system.searchPath
      .split(paths.delimiter)
      .map(folder => (windows ? folder.replace(/^"(.*)"$/, '$1') : folder))
      .filter(folder => paths.isAbsolute(folder))
      .map(folder => paths.join(folder, name));
  }
  return candidates.find(file => system.isProgram(file));
}
