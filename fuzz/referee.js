// Answers [text, base, decoded] with whatwg-url's result, and the characters unknown to this Unicode.
const { URL } = require("whatwg-url");

require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [text, base, decoded] = JSON.parse(line);
    const url = base ? URL.parse(text, base) : URL.parse(text);
    console.log(JSON.stringify([url && url.href, decoded.match(/\p{Unassigned}/gu) || []]));
  });
