import { strict as assert } from 'node:assert';
import { test } from 'node:test';

import { findProgram, System } from './program';

function system(platform: NodeJS.Platform, searchPath: string, ...programs: string[]): System {
  return { platform, searchPath, home: '/home/me', isProgram: file => programs.includes(file) };
}

test('a name is sought on the PATH, in its order', () => {
  assert.equal(findProgram('rulec', '/game', system('linux', '/a:/b:/c', '/c/rulec', '/b/rulec')), '/b/rulec');
});

test('a name is never sought in the working folder', () => {
  assert.equal(findProgram('rulec', '/game', system('linux', ':.', 'rulec', '/game/rulec')), undefined);
});

test('a path starts from the workspace, or from home', () => {
  const files = system('linux', '', '/game/tools/rulec', '/home/me/bin/rulec');
  assert.equal(findProgram('tools/rulec', '/game', files), '/game/tools/rulec');
  assert.equal(findProgram('tools/rulec', undefined, files), undefined);
  assert.equal(findProgram('~/bin/rulec', '/game', files), '/home/me/bin/rulec');
});

test('on Windows the program is rulec.exe', () => {
  const files = system('win32', 'C:\\Windows;"C:\\My tools"', 'C:\\My tools\\rulec.exe', 'D:\\game\\bin\\rulec.exe');
  assert.equal(findProgram('rulec', undefined, files), 'C:\\My tools\\rulec.exe');
  assert.equal(findProgram('rulec.exe', undefined, files), 'C:\\My tools\\rulec.exe');
  assert.equal(findProgram('bin/rulec', 'D:\\game', files), 'D:\\game\\bin\\rulec.exe');
});
