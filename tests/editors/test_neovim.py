"""The manual's lines, in a headless Neovim, give the French finding for a mistyped state."""

import json
import re
import unittest

from support import ROOT, Case

MISTYPE = '''
vim.cmd("edit etats.json")
assert(vim.fn.search("État Exténué") > 0)
vim.api.nvim_set_current_line((vim.api.nvim_get_current_line():gsub("État Exténué", "État Extnué", 1)))
vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end)
local found = {}
for _, each in ipairs(vim.diagnostic.get(0)) do
  local line = vim.api.nvim_buf_get_lines(0, each.lnum, each.lnum + 1, true)[1]
  table.insert(found, { each.code, line:sub(each.col + 1, each.end_col), each.message })
end
io.stdout:write(vim.fn.json_encode(found))
'''


class Neovim(Case):
    def test_a_mistyped_state(self) -> None:
        self.copy(ROOT / "data/wfrp")
        manual = (ROOT / "docs/editing.md").read_text("utf-8")
        self.write("init.lua", re.findall(r"```lua init.lua\n(.*?)```", manual, flags=re.S)[0])
        self.write("mistype.lua", MISTYPE)
        home = {f"XDG_{kind}_HOME": str(self.folder / ".home") for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
        done = self.run_program("nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "+luafile mistype.lua", "+qall!", env={**home, "RULEC_LANG": "fr"})
        [(rule, marked, message)] = json.loads(done.stdout)
        self.assertEqual((rule, marked), ("unknown-state", "Extnué"))
        self.assertRegex(message, r"référence état inexistant : Extnué\naide\s: .*«\sExténué\s»")


if __name__ == "__main__":
    unittest.main()
