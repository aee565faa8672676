// The names in a zip from Windows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { onDisk, site } from "./support.js";

test("a Shift-JIS character that ends in a backslash's byte loses no file", async (t) => {
  const zip = zipSync({ "hw\\~\\.asm": strToU8("li $s0, 7\n"), "hw\\in.txt": strToU8("1") });
  const bytes = Buffer.from(zip).toString("latin1").replaceAll("~\\.asm", "\x95\\.asm");
  const tab = await site(t, onDisk);
  const buffer = Buffer.from(bytes, "latin1");
  await tab.pick("Files or a zip…", { name: "a.zip", mimeType: "application/zip", buffer });
  await tab.shows("#source", "li $s0, 7");
  assert.ok("in.txt" in (await tab.files()));
});
