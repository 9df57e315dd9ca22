# shellcheck shell=bash disable=SC2153
# Writes the results as JUnit XML, which is valid and small whatever a test printed.

# xml_text <BYTES: keeps only the characters that XML allows, in well-formed UTF-8, and escapes its markup.
xml_text() {
  local tail=$'[\x80-\xbf]' stray=$'[\x80-\xff]' IFS='|'
  # UTF-8 up to U+3FFFF, without overlong forms, surrogates, or the 64 characters that end with U+FFFE and U+FFFF.
  local sequences=(
    $'[\xc2-\xdf]'"$tail"
    $'\xe0[\xa0-\xbf]'"$tail"
    $'[\xe1-\xec\xee]'"$tail$tail"
    $'\xed[\x80-\x9f]'"$tail"
    $'\xef[\x80-\xbe]'"$tail"
    $'\xf0[\x90-\xbf]'"$tail$tail"
  )
  LC_ALL=C sed -E \
    -e 's/[\x00-\x08\x0b-\x1f]//g' \
    -e "s/(${sequences[*]})|$stray/\1/g" \
    -e 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g; s/"/\&quot;/g'
}

# case_fields: of the test that just ran, three fields of one line each, then the end of its log.
case_fields() {
  printf '%s\n' "${T_PATH:-.}" "$T_NAME" "${REASON//$'\n'/ }"
  if read_if_short "$LOG"; then printf %s "$LOG_TEXT"; else tail -c "$SHORT_LOG" "$LOG"; fi
}

# junit_case: the element of the test that just ran. One pass escapes all its fields, as each process costs time.
junit_case() {
  local folder name message output
  case_fields | xml_text | {
    read -r folder && read -r name && read -r message
    IFS='' read -r -d '' output
    echo "  <testcase classname=\"$folder\" name=\"$name\" time=\"$TOOK\">"
    [[ $VERDICT != FAIL ]] || echo "    <failure message=\"$message\"/>"
    [[ $VERDICT != SKIP ]] || echo "    <skipped message=\"$message\"/>"
    echo "    <system-out>$output</system-out>"
    echo '  </testcase>'
  }
}

# junit_suite TESTS FAILURES SKIPPED [CASE_FILE]...: the whole document.
junit_suite() {
  echo '<?xml version="1.0" encoding="UTF-8"?>'
  echo "<testsuite name=\"make test\" tests=\"$1\" failures=\"$2\" skipped=\"$3\">"
  cat "${@:4}" </dev/null
  echo '</testsuite>'
}
