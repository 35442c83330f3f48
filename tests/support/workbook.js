// Writes xlsx files.

import { strToU8, zipSync } from "fflate";

const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const links = (all) => `<Relationships>${all.map(([id, type, target]) => `<Relationship Id="${id}" Type="${OFFICE}/${type}" Target="${target}"/>`).join("")}</Relationships>`;
const reference = (row, column) => `${String.fromCharCode(65 + column)}${row + 1}`;

function sheetXml({ rows, hiddenRows = [], hiddenColumns = [], merges = [] }) {
  const cell = (text, row, column) => (text ? `<c r="${reference(row, column)}" t="inlineStr"><is><t>${text}</t></is></c>` : "");
  const line = (cells, row) => `<row r="${row + 1}" hidden="${+hiddenRows.includes(row)}">${cells.map((text, column) => cell(text, row, column)).join("")}</row>`;
  const columns = hiddenColumns.map((column) => `<col min="${column + 1}" max="${column + 1}" hidden="1"/>`).join("");
  const merged = merges.map(([top, left, bottom, right]) => `<mergeCell ref="${reference(top, left)}:${reference(bottom, right)}"/>`).join("");
  return `<worksheet><cols>${columns}</cols><sheetData>${rows.map(line).join("")}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
}

/** A sheet has a `name` and `rows` of text. It may be `hidden`, and have `hiddenRows`, `hiddenColumns` and `merges`, all from 0. */
export function workbook(sheets) {
  const listed = sheets.map(({ name, hidden }, at) => `<sheet name="${name}" sheetId="${at + 1}" state="${hidden ? "hidden" : "visible"}" r:id="r${at}"/>`);
  const parts = [
    ["_rels/.rels", links([["r", "officeDocument", "xl/workbook.xml"]])],
    ["xl/workbook.xml", `<workbook xmlns:r="${OFFICE}"><sheets>${listed.join("")}</sheets></workbook>`],
    ["xl/_rels/workbook.xml.rels", links(sheets.map((_, at) => [`r${at}`, "worksheet", `worksheets/${at}.xml`]))],
    ...sheets.map((sheet, at) => [`xl/worksheets/${at}.xml`, sheetXml(sheet)]),
  ];
  return zipSync(Object.fromEntries(parts.map(([name, text]) => [name, strToU8(text)])));
}
