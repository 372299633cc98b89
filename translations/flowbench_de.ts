<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
<context>
    <name>flowbench::Tr</name>
    <message>
        <source>azure_environment must be PUBLIC, USGOVERNMENT or CHINA.</source>
        <translation>azure_environment muss PUBLIC, USGOVERNMENT oder CHINA sein.</translation>
    </message>
    <message>
        <source>azure_tenant_id is not a tenant&apos;s id.</source>
        <translation>azure_tenant_id ist keine Mandanten-ID.</translation>
    </message>
    <message>
        <source>The profile &apos;%1&apos; needs azure_tenant_id.</source>
        <translation>Das Profil &apos;%1&apos; braucht azure_tenant_id.</translation>
    </message>
    <message>
        <source>This is not the sign-in that Flowbench is waiting for.</source>
        <translation>Dies ist nicht die Anmeldung, auf die Flowbench wartet.</translation>
    </message>
    <message>
        <source>You can close this page and go back to Flowbench.</source>
        <translation>Sie können diese Seite schließen und zu Flowbench zurückkehren.</translation>
    </message>
    <message>
        <source>The browser did not come back within ten minutes.</source>
        <translation>Der Browser hat sich nicht binnen zehn Minuten zurückgemeldet.</translation>
    </message>
    <message>
        <source>The sign-in was refused (%1: %2).</source>
        <translation>Die Anmeldung wurde abgelehnt (%1: %2).</translation>
    </message>
    <message>
        <source>The browser needs a port from %1 to %2 to come back to, and all are in use.</source>
        <translation>Der Browser braucht für die Rückmeldung einen Port von %1 bis %2, und alle sind belegt.</translation>
    </message>
    <message>
        <source>The program &apos;%1&apos; is not installed.</source>
        <translation>Das Programm &apos;%1&apos; ist nicht installiert.</translation>
    </message>
    <message>
        <source>&apos;%1 %2&apos; failed: %3</source>
        <translation>&apos;%1 %2&apos; ist fehlgeschlagen: %3</translation>
    </message>
    <message>
        <source>&apos;%1&apos; printed no token.</source>
        <translation>&apos;%1&apos; hat kein Token ausgegeben.</translation>
    </message>
    <message>
        <source>It is larger than 1 MB, so it is no file of profiles.</source>
        <translation>Die Datei ist größer als 1 MB und daher keine Profildatei.</translation>
    </message>
    <message>
        <source>This line is not &apos;key = value&apos;, a [profile] or a comment.</source>
        <translation>Diese Zeile ist weder &apos;key = value&apos; noch ein [profile] noch ein Kommentar.</translation>
    </message>
    <message>
        <source>Line %1 gives this key another value. Remove one.</source>
        <translation>Zeile %1 gibt diesem Schlüssel einen anderen Wert. Entfernen Sie einen.</translation>
    </message>
    <message>
        <source>A profile&apos;s heading must be [name].</source>
        <translation>Die Überschrift eines Profils muss [name] lauten.</translation>
    </message>
    <message>
        <source>This line needs a heading above it, such as [DEFAULT].</source>
        <translation>Über dieser Zeile fehlt eine Überschrift, etwa [DEFAULT].</translation>
    </message>
    <message>
        <source>The profile &apos;%1&apos; is also on line %2, with other values. Remove or rename one.</source>
        <translation>Das Profil &apos;%1&apos; steht auch in Zeile %2, mit anderen Werten. Entfernen Sie eines oder benennen Sie es um.</translation>
    </message>
    <message>
        <source>A profile cannot have that name. Take one such as &apos;dev&apos;.</source>
        <translation>So kann ein Profil nicht heißen. Nehmen Sie einen Namen wie &apos;dev&apos;.</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>%1 kann nicht geschrieben werden: %2</translation>
    </message>
    <message>
        <source>The profile &apos;%1&apos; is for another workspace, %2. Take another name, or edit the file.</source>
        <translation>Das Profil &apos;%1&apos; gehört zu einem anderen Workspace, %2. Nehmen Sie einen anderen Namen oder bearbeiten Sie die Datei.</translation>
    </message>
    <message>
        <source>%1 serves many workspaces. Give the profile a workspace_id, or a host with ?o=ID.</source>
        <translation>%1 bedient viele Workspaces. Geben Sie dem Profil eine workspace_id oder einen host mit ?o=ID.</translation>
    </message>
    <message>
        <source>%1 refused the sign-in of the profile &apos;%2&apos;. %3</source>
        <translation>%1 hat die Anmeldung des Profils &apos;%2&apos; abgelehnt. %3</translation>
    </message>
    <message>
        <source>%1 did not say who the profile &apos;%2&apos; is. %3</source>
        <translation>%1 hat nicht mitgeteilt, wer das Profil &apos;%2&apos; ist. %3</translation>
    </message>
    <message>
        <source>skip_verify is ignored: Flowbench always checks certificates.</source>
        <translation>skip_verify wird ignoriert: Flowbench prüft Zertifikate immer.</translation>
    </message>
    <message>
        <source>No keychain took the sign-in, so it lasts only until this program ends. %1</source>
        <translation>Kein Schlüsselbund hat die Anmeldung gespeichert; sie gilt nur bis zum Ende dieses Programms. %1</translation>
    </message>
    <message>
        <source>%1 does not say where to sign in by OAuth. Is it a workspace?</source>
        <translation>%1 nennt keine Adresse für die Anmeldung per OAuth. Ist das ein Workspace?</translation>
    </message>
    <message>
        <source>%1 sends its sign-in to another host, %2, so nothing was sent. If that is right, give the profile a discovery_url on that host.</source>
        <translation>%1 leitet die Anmeldung an einen anderen Host, %2, daher wurde nichts gesendet. Wenn das stimmt, geben Sie dem Profil eine discovery_url auf diesem Host.</translation>
    </message>
    <message>
        <source>%1 serves many accounts, so the profile &apos;%2&apos; needs account_id.</source>
        <translation>%1 bedient viele Konten, daher braucht das Profil &apos;%2&apos; account_id.</translation>
    </message>
    <message>
        <source>status %1</source>
        <translation>Status %1</translation>
    </message>
    <message>
        <source>%1 refused the sign-in (%2).</source>
        <translation>%1 hat die Anmeldung abgelehnt (%2).</translation>
    </message>
    <message>
        <source>%1 gave no token (%2).</source>
        <translation>%1 hat kein Token geliefert (%2).</translation>
    </message>
    <message>
        <source>Cannot start %1: %2</source>
        <translation>%1 kann nicht gestartet werden: %2</translation>
    </message>
    <message>
        <source>%1 did not answer in time.</source>
        <translation>%1 hat nicht rechtzeitig geantwortet.</translation>
    </message>
    <message>
        <source>The host&apos;s address names another workspace id than this.</source>
        <translation>Die Adresse des Hosts nennt eine andere Workspace-ID als diese.</translation>
    </message>
    <message>
        <source>There is more than one credential: %1. Choose one with auth_type.</source>
        <translation>Es gibt mehrere Zugangsdaten: %1. Wählen Sie mit auth_type aus.</translation>
    </message>
    <message>
        <source>Signing in by %1 needs %2 in the profile, or %3 with a DATABRICKS_HOST that names the same workspace.</source>
        <translation>Die Anmeldung per %1 braucht %2 im Profil oder %3 mit einem DATABRICKS_HOST, der denselben Workspace nennt.</translation>
    </message>
    <message>
        <source>The %1 holds a space, a quote or a character outside ASCII.</source>
        <translation>%1 enthält ein Leerzeichen, ein Anführungszeichen oder ein Zeichen außerhalb von ASCII.</translation>
    </message>
    <message>
        <source>%1 must be a number above 0, and at most %2.</source>
        <translation>%1 muss eine Zahl über 0 und höchstens %2 sein.</translation>
    </message>
    <message>
        <source>The profile &apos;%1&apos; says how to sign in, but has no host. Add the host that it is for: DATABRICKS_HOST is never sent a profile&apos;s credential.</source>
        <translation>Das Profil &apos;%1&apos; legt die Anmeldung fest, hat aber keinen Host. Ergänzen Sie seinen Host: An DATABRICKS_HOST gehen nie die Zugangsdaten eines Profils.</translation>
    </message>
    <message>
        <source>The profile &apos;%1&apos; has no host, and DATABRICKS_HOST is not set.</source>
        <translation>Das Profil &apos;%1&apos; hat keinen Host, und DATABRICKS_HOST ist nicht gesetzt.</translation>
    </message>
    <message>
        <source>There is no profile &apos;%1&apos;. %2</source>
        <translation>Es gibt kein Profil &apos;%1&apos;. %2</translation>
    </message>
    <message>
        <source>There is no profile &apos;%1&apos;; the file has %2. Add it with &apos;flowbench login --profile %1 --host URL&apos;, or take DATABRICKS_HOST and its credentials with &apos;--profile environment&apos;.</source>
        <translation>Es gibt kein Profil &apos;%1&apos;; die Datei enthält %2. Legen Sie es mit &apos;flowbench login --profile %1 --host URL&apos; an, oder nutzen Sie DATABRICKS_HOST samt Zugangsdaten mit &apos;--profile environment&apos;.</translation>
    </message>
    <message>
        <source>none</source>
        <translation>keine</translation>
    </message>
    <message>
        <source>The target&apos;s workspace.host cannot be used. %1</source>
        <translation>workspace.host des Targets ist nicht verwendbar. %1</translation>
    </message>
    <message>
        <source>The profile &apos;%1&apos; is for %2, but the target is for %3. Choose another profile or target.</source>
        <translation>Das Profil &apos;%1&apos; gilt für %2, das Target aber für %3. Wählen Sie ein anderes Profil oder Target.</translation>
    </message>
    <message>
        <source>The host of the profile &apos;%1&apos; has changed meanwhile.</source>
        <translation>Der Host des Profils &apos;%1&apos; hat sich inzwischen geändert.</translation>
    </message>
    <message>
        <source>It took too long, or sent too much.</source>
        <translation>Es hat zu lange gedauert, oder es kamen zu viele Daten.</translation>
    </message>
    <message>
        <source>If your organisation signs its own certificates, name its authority in SSL_CERT_FILE.</source>
        <translation>Wenn Ihre Organisation eigene Zertifikate signiert, geben Sie deren Zertifizierungsstelle in SSL_CERT_FILE an.</translation>
    </message>
    <message>
        <source>No answer from %1: %2</source>
        <translation>Keine Antwort von %1: %2</translation>
    </message>
    <message>
        <source>%1 is not on this machine, so it needs HTTPS.</source>
        <translation>%1 liegt nicht auf diesem Rechner und braucht daher HTTPS.</translation>
    </message>
    <message>
        <source>The sign-in in the keychain is damaged, or of another version.</source>
        <translation>Die Anmeldung im Schlüsselbund ist beschädigt oder stammt von einer anderen Version.</translation>
    </message>
    <message>
        <source>The sign-in has expired.</source>
        <translation>Die Anmeldung ist abgelaufen.</translation>
    </message>
    <message>
        <source>The profile &apos;%1&apos; is not signed in. Run: flowbench login --profile %1</source>
        <translation>Das Profil &apos;%1&apos; ist nicht angemeldet. Führen Sie aus: flowbench login --profile %1</translation>
    </message>
    <message>
        <source>%1 is only used when DATABRICKS_HOST names the profile&apos;s workspace.</source>
        <translation>%1 wird nur verwendet, wenn DATABRICKS_HOST den Workspace des Profils nennt.</translation>
    </message>
    <message>
        <source>The host is not an address such as https://example.cloud.databricks.com.</source>
        <translation>Der Host ist keine Adresse wie https://example.cloud.databricks.com.</translation>
    </message>
    <message>
        <source>The host must not hold a user name or a password.</source>
        <translation>Der Host darf weder Benutzernamen noch Passwort enthalten.</translation>
    </message>
    <message>
        <source>%1 is an account console. Jobs need the host of a workspace.</source>
        <translation>%1 ist eine Kontokonsole. Jobs brauchen den Host eines Workspace.</translation>
    </message>
    <message>
        <source>The archive is cut short or damaged: %1</source>
        <translation>Das Archiv ist unvollständig oder beschädigt: %1</translation>
    </message>
    <message>
        <source>Cannot read %1: %2</source>
        <translation>%1 kann nicht gelesen werden: %2</translation>
    </message>
    <message>
        <source>Cannot write an archive: %1</source>
        <translation>Das Archiv kann nicht geschrieben werden: %1</translation>
    </message>
    <message>
        <source>The archive holds &apos;%1&apos;, which leads outside its folder.</source>
        <translation>Das Archiv enthält &apos;%1&apos;, das aus seinem Ordner hinausführt.</translation>
    </message>
    <message>
        <source>The archive unpacks to more than %1 MB.</source>
        <translation>Das Archiv ist entpackt größer als %1 MB.</translation>
    </message>
    <message>
        <source>The archive holds &apos;%1&apos;, which is no plain file.</source>
        <translation>Das Archiv enthält &apos;%1&apos;, das keine normale Datei ist.</translation>
    </message>
    <message>
        <source>Cannot create the folder %1: %2</source>
        <translation>Der Ordner %1 kann nicht erstellt werden: %2</translation>
    </message>
    <message>
        <source>Cannot copy %1: %2</source>
        <translation>%1 kann nicht kopiert werden: %2</translation>
    </message>
    <message>
        <source>not valid JSON: expected exactly one value</source>
        <translation>kein gültiges JSON: genau ein Wert erwartet</translation>
    </message>
    <message>
        <source>Did you mean &apos;%1&apos;?</source>
        <translation>Meinten Sie &apos;%1&apos;?</translation>
    </message>
    <message>
        <source>Choices: %1.</source>
        <translation>Zur Auswahl: %1.</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>Abgebrochen.</translation>
    </message>
    <message>
        <source>Cannot write %1.</source>
        <translation>%1 kann nicht geschrieben werden.</translation>
    </message>
    <message>
        <source>Python 3 was not found. Install it; on Debian or Ubuntu: sudo apt install python3 python3-venv</source>
        <translation>Python 3 wurde nicht gefunden. Installieren Sie es; unter Debian oder Ubuntu: sudo apt install python3 python3-venv</translation>
    </message>
    <message>
        <source>Graphviz, which lays out the graph, was not found. Install it; on Debian or Ubuntu: sudo apt install graphviz</source>
        <translation>Graphviz, das den Graphen anordnet, wurde nicht gefunden. Installieren Sie es; unter Debian oder Ubuntu: sudo apt install graphviz</translation>
    </message>
    <message>
        <source>Installing uv %1</source>
        <translation>uv %1 wird installiert</translation>
    </message>
    <message>
        <source>Python cannot create a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv</source>
        <translation>Python kann keine virtuelle Umgebung erstellen. Unter Debian oder Ubuntu: sudo apt install python3-venv</translation>
    </message>
    <message>
        <source>Cannot install uv.</source>
        <translation>uv kann nicht installiert werden.</translation>
    </message>
    <message>
        <source>Cannot write in the cache folder %1.</source>
        <translation>In den Cache-Ordner %1 kann nicht geschrieben werden.</translation>
    </message>
    <message>
        <source>Unexpected &apos;:&apos;. Check the indentation, and put text that holds &apos;: &apos; in quotes.</source>
        <translation>Unerwartetes &apos;:&apos;. Prüfen Sie die Einrückung und setzen Sie Text mit &apos;: &apos; in Anführungszeichen.</translation>
    </message>
    <message>
        <source>This does not fit the lines above. Check the indentation and the quotes.</source>
        <translation>Das passt nicht zu den Zeilen darüber. Prüfen Sie Einrückung und Anführungszeichen.</translation>
    </message>
    <message>
        <source>A &apos;{&apos; is not closed, or a comma is missing. Inside braces, put ${...} in quotes.</source>
        <translation>Eine &apos;{&apos; ist nicht geschlossen, oder ein Komma fehlt. Setzen Sie ${...} innerhalb geschweifter Klammern in Anführungszeichen.</translation>
    </message>
    <message>
        <source>A &apos;[&apos; is not closed, or a comma is missing. Inside brackets, put ${...} in quotes.</source>
        <translation>Eine &apos;[&apos; ist nicht geschlossen, oder ein Komma fehlt. Setzen Sie ${...} innerhalb eckiger Klammern in Anführungszeichen.</translation>
    </message>
    <message>
        <source>A closing bracket has no opening one.</source>
        <translation>Zu einer schließenden Klammer fehlt die öffnende.</translation>
    </message>
    <message>
        <source>This alias names no anchor above it. Put text that starts with &apos;*&apos; in quotes.</source>
        <translation>Dieser Alias nennt keinen Anker darüber. Setzen Sie Text, der mit &apos;*&apos; beginnt, in Anführungszeichen.</translation>
    </message>
    <message>
        <source>Unknown escape in double quotes. Double the backslash, or use single quotes.</source>
        <translation>Unbekannte Escape-Sequenz in doppelten Anführungszeichen. Verdoppeln Sie den Backslash oder nehmen Sie einfache Anführungszeichen.</translation>
    </message>
    <message>
        <source>A value cannot start with this character. Put it in quotes.</source>
        <translation>Ein Wert darf nicht mit diesem Zeichen beginnen. Setzen Sie ihn in Anführungszeichen.</translation>
    </message>
    <message>
        <source>Not valid YAML: %1.</source>
        <translation>Kein gültiges YAML: %1.</translation>
    </message>
    <message>
        <source>A value that starts with &apos;{{&apos; must be in quotes, such as &quot;{{job.id}}&quot;.</source>
        <translation>Ein Wert, der mit &apos;{{&apos; beginnt, muss in Anführungszeichen stehen, etwa &quot;{{job.id}}&quot;.</translation>
    </message>
    <message>
        <source>Values are nested more than %1 levels deep.</source>
        <translation>Werte sind mehr als %1 Ebenen tief verschachtelt.</translation>
    </message>
    <message>
        <source>A quote is not closed.</source>
        <translation>Ein Anführungszeichen ist nicht geschlossen.</translation>
    </message>
    <message>
        <source>This line is indented with a tab. YAML allows only spaces.</source>
        <translation>Diese Zeile ist mit einem Tabulator eingerückt. YAML erlaubt nur Leerzeichen.</translation>
    </message>
    <message>
        <source>An alias cannot stand inside its own anchor.</source>
        <translation>Ein Alias darf nicht in seinem eigenen Anker stehen.</translation>
    </message>
    <message>
        <source>Unknown tag &apos;%1&apos;. Put text that starts with &apos;!&apos; in quotes.</source>
        <translation>Unbekanntes Tag &apos;%1&apos;. Setzen Sie Text, der mit &apos;!&apos; beginnt, in Anführungszeichen.</translation>
    </message>
    <message>
        <source>With its aliases expanded, the file holds more than %L1 values.</source>
        <translation>Mit aufgelösten Aliasen enthält die Datei mehr als %L1 Werte.</translation>
    </message>
    <message>
        <source>A list or a map cannot be a key.</source>
        <translation>Eine Liste oder Map kann kein Schlüssel sein.</translation>
    </message>
    <message>
        <source>A map can hold only one &apos;&lt;&lt;&apos;. Give it a list of aliases.</source>
        <translation>Eine Map darf nur ein &apos;&lt;&lt;&apos; enthalten. Geben Sie ihm eine Liste von Aliasen.</translation>
    </message>
    <message>
        <source>&apos;&lt;&lt;&apos; takes the alias of a map, or a list of such aliases.</source>
        <translation>&apos;&lt;&lt;&apos; erwartet den Alias einer Map oder eine Liste solcher Aliase.</translation>
    </message>
    <message>
        <source>The key &apos;%1&apos; is already given on line %2.</source>
        <translation>Der Schlüssel &apos;%1&apos; steht schon in Zeile %2.</translation>
    </message>
    <message>
        <source>The file is larger than %1 MB.</source>
        <translation>Die Datei ist größer als %1 MB.</translation>
    </message>
    <message>
        <source>The file is not UTF-8 text. Save it as UTF-8.</source>
        <translation>Die Datei ist kein UTF-8-Text. Speichern Sie sie als UTF-8.</translation>
    </message>
    <message>
        <source>Cannot read the file: %1</source>
        <translation>Die Datei kann nicht gelesen werden: %1</translation>
    </message>
    <message>
        <source>&apos;run_as&apos; must name one of &apos;user_name&apos; and &apos;service_principal_name&apos;.</source>
        <translation>&apos;run_as&apos; muss entweder &apos;user_name&apos; oder &apos;service_principal_name&apos; nennen.</translation>
    </message>
    <message>
        <source>A bundle&apos;s file must hold a map, with keys such as &apos;bundle&apos; or &apos;resources&apos;.</source>
        <translation>Eine Bundle-Datei muss eine Map enthalten, mit Schlüsseln wie &apos;bundle&apos; oder &apos;resources&apos;.</translation>
    </message>
    <message>
        <source>Only the root file can include others, so this &apos;include&apos; is ignored.</source>
        <translation>Nur die Stammdatei kann andere einbinden, daher wird dieses &apos;include&apos; ignoriert.</translation>
    </message>
    <message>
        <source>The include &apos;%1&apos; must be relative to the bundle.</source>
        <translation>Das Include &apos;%1&apos; muss relativ zum Bundle sein.</translation>
    </message>
    <message>
        <source>The include &apos;%1&apos; matches no file.</source>
        <translation>Das Include &apos;%1&apos; passt auf keine Datei.</translation>
    </message>
    <message>
        <source>The include &apos;%1&apos; matches %2, but only .yml, .yaml and .json files can be included.</source>
        <translation>Das Include &apos;%1&apos; passt auf %2, aber nur .yml-, .yaml- und .json-Dateien lassen sich einbinden.</translation>
    </message>
    <message>
        <source>In an include, ** matches one name, just as * does, so &apos;%1&apos; misses %2.</source>
        <translation>In einem Include steht ** wie * für nur einen Namen, daher erfasst &apos;%1&apos; nicht %2.</translation>
    </message>
    <message>
        <source>The resource key &apos;%1&apos; is already used at %2.</source>
        <translation>Der Ressourcenschlüssel &apos;%1&apos; wird schon bei %2 verwendet.</translation>
    </message>
    <message>
        <source>There is no databricks.yml in %1 or above it.</source>
        <translation>In %1 und darüber gibt es keine databricks.yml.</translation>
    </message>
    <message>
        <source>DATABRICKS_BUNDLE_ROOT names %1, which has no databricks.yml.</source>
        <translation>DATABRICKS_BUNDLE_ROOT nennt %1, wo keine databricks.yml liegt.</translation>
    </message>
    <message>
        <source>A bundle has one root file, but this folder has %1.</source>
        <translation>Ein Bundle hat eine einzige Stammdatei, dieser Ordner enthält aber %1.</translation>
    </message>
    <message>
        <source>The bundle needs a name: set &apos;name&apos; under &apos;bundle&apos;.</source>
        <translation>Das Bundle braucht einen Namen: Setzen Sie &apos;name&apos; unter &apos;bundle&apos;.</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>eine ganze Zahl</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>eine Zahl</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true oder false</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>eine Liste</translation>
    </message>
    <message>
        <source>a map</source>
        <translation>eine Map</translation>
    </message>
    <message>
        <source>text</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no value, so it is ignored.</source>
        <translation>&apos;%1&apos; hat keinen Wert und wird ignoriert.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be %2, so this value is ignored.</source>
        <translation>&apos;%1&apos; muss %2 sein, daher wird dieser Wert ignoriert.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be a map or a list, which %2 does not give.</source>
        <translation>&apos;%1&apos; muss eine Map oder Liste sein, was %2 nicht liefert.</translation>
    </message>
    <message>
        <source>The key %1 is a number, boolean or date, and a key must be text. Put it in quotes.</source>
        <translation>Der Schlüssel %1 ist eine Zahl, ein Wahrheitswert oder ein Datum, muss aber Text sein. Setzen Sie ihn in Anführungszeichen.</translation>
    </message>
    <message>
        <source>The field &apos;%1&apos; is unknown, so it is ignored.</source>
        <translation>Das Feld &apos;%1&apos; ist unbekannt und wird ignoriert.</translation>
    </message>
    <message>
        <source>Flowbench does not know &apos;%1&apos;, so this task cannot run locally.</source>
        <translation>Flowbench kennt &apos;%1&apos; nicht, daher kann dieser Task nicht lokal laufen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; lacks the required field &apos;%2&apos;.</source>
        <translation>In &apos;%1&apos; fehlt das Pflichtfeld &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>The bundle&apos;s references expand to more than %1 million characters.</source>
        <translation>Die Referenzen des Bundles ergeben aufgelöst mehr als %1 Millionen Zeichen.</translation>
    </message>
    <message>
        <source>%1 names the variable &apos;%2&apos;, which is not declared.</source>
        <translation>%1 nennt die Variable &apos;%2&apos;, die nicht deklariert ist.</translation>
    </message>
    <message>
        <source>These values refer to each other: %1.</source>
        <translation>Diese Werte verweisen aufeinander: %1.</translation>
    </message>
    <message>
        <source>References lead through more than %1 values.</source>
        <translation>Referenzen führen über mehr als %1 Werte.</translation>
    </message>
    <message>
        <source>The task &apos;%1&apos; needs one of &apos;environment_key&apos;, &apos;job_cluster_key&apos;, &apos;existing_cluster_id&apos; and &apos;new_cluster&apos;.</source>
        <translation>Der Task &apos;%1&apos; braucht &apos;environment_key&apos;, &apos;job_cluster_key&apos;, &apos;existing_cluster_id&apos; oder &apos;new_cluster&apos;.</translation>
    </message>
    <message>
        <source>The job has no cluster &apos;%1&apos;.</source>
        <translation>Der Job hat keinen Cluster &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The script &apos;%1&apos; cannot hold ${...}. Write $NAME for an environment variable.</source>
        <translation>Das Skript &apos;%1&apos; darf kein ${...} enthalten. Schreiben Sie $NAME für eine Umgebungsvariable.</translation>
    </message>
    <message>
        <source>Resources written in Python are not loaded, so some jobs may be missing.</source>
        <translation>In Python geschriebene Ressourcen werden nicht geladen, daher können Jobs fehlen.</translation>
    </message>
    <message>
        <source>Python mutators are not run, so jobs may differ from the deployed ones.</source>
        <translation>Python-Mutatoren werden nicht ausgeführt, daher können Jobs von den deployten abweichen.</translation>
    </message>
    <message>
        <source>The &apos;%1&apos; script is not run, so the bundle may be incomplete.</source>
        <translation>Das Skript &apos;%1&apos; wird nicht ausgeführt, daher kann das Bundle unvollständig sein.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; lies outside the synced folder. Add its folder to &apos;sync.paths&apos;.</source>
        <translation>&apos;%1&apos; liegt außerhalb des synchronisierten Ordners. Nehmen Sie den Ordner in &apos;sync.paths&apos; auf.</translation>
    </message>
    <message>
        <source>lacks its extension: write &apos;%1&apos;.</source>
        <translation>hat keine Endung: Schreiben Sie &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Separate folders with /.</source>
        <translation>Trennen Sie Ordner mit /.</translation>
    </message>
    <message>
        <source>does not exist.</source>
        <translation>existiert nicht.</translation>
    </message>
    <message>
        <source>is a folder, not a file.</source>
        <translation>ist ein Ordner, keine Datei.</translation>
    </message>
    <message>
        <source>is a file, not a folder.</source>
        <translation>ist eine Datei, kein Ordner.</translation>
    </message>
    <message>
        <source>is not a notebook. %1</source>
        <translation>ist kein Notebook. %1</translation>
    </message>
    <message>
        <source>is a notebook, and this field takes a plain file.</source>
        <translation>ist ein Notebook, dieses Feld erwartet aber eine normale Datei.</translation>
    </message>
    <message>
        <source>The Databricks CLI takes &apos;%1&apos; for a path. Put it in a requirements file, and name that with -r.</source>
        <translation>Die Databricks CLI hält &apos;%1&apos; für einen Pfad. Schreiben Sie es in eine Requirements-Datei und nennen Sie diese mit -r.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; matches no file.</source>
        <translation>&apos;%1&apos; passt auf keine Datei.</translation>
    </message>
    <message>
        <source>a boolean</source>
        <translation>ein Wahrheitswert</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2 here but %3 at %4, so the two cannot be merged.</source>
        <translation>&apos;%1&apos; ist hier %2, aber %3 bei %4; beides lässt sich nicht zusammenführen.</translation>
    </message>
    <message>
        <source>It is %1.</source>
        <translation>Es ist %1.</translation>
    </message>
    <message>
        <source>It needs &apos;cells&apos;, &apos;metadata&apos; and an &apos;nbformat&apos; of 4 or later.</source>
        <translation>Es braucht &apos;cells&apos;, &apos;metadata&apos; und ein &apos;nbformat&apos; ab 4.</translation>
    </message>
    <message>
        <source>Its first line must be exactly &apos;%1&apos;.</source>
        <translation>Die erste Zeile muss genau &apos;%1&apos; lauten.</translation>
    </message>
    <message>
        <source>This one starts with a byte order mark: save the file as UTF-8 without one.</source>
        <translation>Diese beginnt mit einer Byte Order Mark: Speichern Sie die Datei als UTF-8 ohne BOM.</translation>
    </message>
    <message>
        <source>Its lines end in a bare carriage return: save it with LF or CRLF.</source>
        <translation>Die Zeilen enden mit einem bloßen Wagenrücklauf: Speichern Sie mit LF oder CRLF.</translation>
    </message>
    <message>
        <source>This one has spaces around it.</source>
        <translation>Diese ist von Leerzeichen umgeben.</translation>
    </message>
    <message>
        <source>A notebook&apos;s name ends in .py, .sql, .scala, .r or .ipynb.</source>
        <translation>Der Name eines Notebooks endet auf .py, .sql, .scala, .r oder .ipynb.</translation>
    </message>
    <message>
        <source>In development mode &apos;%1&apos; must hold the user&apos;s name, which is %2 here. If the name in &apos;%3&apos; is yours, give it with --user, or as &apos;user&apos; under [workspace] in settings.ini.</source>
        <translation>Im Modus development muss &apos;%1&apos; den Benutzernamen enthalten, hier %2. Wenn der Name in &apos;%3&apos; Ihrer ist, geben Sie ihn mit --user an oder als &apos;user&apos; unter [workspace] in settings.ini.</translation>
    </message>
    <message>
        <source>In development mode &apos;trigger_pause_status&apos; cannot be UNPAUSED.</source>
        <translation>Im Modus development darf &apos;trigger_pause_status&apos; nicht UNPAUSED sein.</translation>
    </message>
    <message>
        <source>In production mode the pipeline &apos;%1&apos; cannot have &apos;development: true&apos;.</source>
        <translation>Im Modus production darf die Pipeline &apos;%1&apos; nicht &apos;development: true&apos; haben.</translation>
    </message>
    <message>
        <source>A target in production mode must set &apos;workspace.root_path&apos;, unless every job has &apos;run_as&apos;.</source>
        <translation>Ein Target im Modus production muss &apos;workspace.root_path&apos; setzen, sofern nicht jeder Job &apos;run_as&apos; hat.</translation>
    </message>
    <message>
        <source>The mode &apos;%1&apos; is unknown.</source>
        <translation>Der Modus &apos;%1&apos; ist unbekannt.</translation>
    </message>
    <message>
        <source>&apos;trigger_pause_status&apos; must be PAUSED or UNPAUSED.</source>
        <translation>&apos;trigger_pause_status&apos; muss PAUSED oder UNPAUSED sein.</translation>
    </message>
    <message>
        <source>Cannot install the project&apos;s requirements.</source>
        <translation>Die Abhängigkeiten des Projekts können nicht installiert werden.</translation>
    </message>
    <message>
        <source>Installing the requirements of the bundle&apos;s Python code</source>
        <translation>Abhängigkeiten für den Python-Code des Bundles werden installiert</translation>
    </message>
    <message>
        <source>The bundle&apos;s Python code failed.</source>
        <translation>Der Python-Code des Bundles ist fehlgeschlagen.</translation>
    </message>
    <message>
        <source>The sync path &apos;%1&apos; does not exist.</source>
        <translation>Der Sync-Pfad &apos;%1&apos; existiert nicht.</translation>
    </message>
    <message>
        <source>The bundle has no target &apos;%1&apos;.</source>
        <translation>Das Bundle hat kein Target &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>No target has &apos;default: true&apos;, so choose one of: %1.</source>
        <translation>Kein Target hat &apos;default: true&apos;; wählen Sie eines von: %1.</translation>
    </message>
    <message>
        <source>Several targets have &apos;default: true&apos;: %1.</source>
        <translation>Mehrere Targets haben &apos;default: true&apos;: %1.</translation>
    </message>
    <message>
        <source>The target sets the variable &apos;%1&apos;, which is not declared.</source>
        <translation>Das Target setzt die Variable &apos;%1&apos;, die nicht deklariert ist.</translation>
    </message>
    <message>
        <source>The Databricks CLI drops an unquoted date here. Write &quot;%1&quot;.</source>
        <translation>Die Databricks CLI verwirft hier ein Datum ohne Anführungszeichen. Schreiben Sie &quot;%1&quot;.</translation>
    </message>
    <message>
        <source>The resource &apos;%1&apos; is empty.</source>
        <translation>Die Ressource &apos;%1&apos; ist leer.</translation>
    </message>
    <message>
        <source>The resource key &apos;%1&apos; cannot hold a reference.</source>
        <translation>Der Ressourcenschlüssel &apos;%1&apos; darf keine Referenz enthalten.</translation>
    </message>
    <message>
        <source>&apos;environments&apos; is the old name of &apos;targets&apos;. Use only one of the two.</source>
        <translation>&apos;environments&apos; ist der alte Name von &apos;targets&apos;. Verwenden Sie nur eines von beiden.</translation>
    </message>
    <message>
        <source>This file must hold one JSON object, of variable names and values.</source>
        <translation>Diese Datei muss ein JSON-Objekt mit Variablennamen und Werten enthalten.</translation>
    </message>
    <message>
        <source>The variable &apos;%1&apos; is complex, so --var and %2 cannot set it.</source>
        <translation>Die Variable &apos;%1&apos; ist komplex, daher können --var und %2 sie nicht setzen.</translation>
    </message>
    <message>
        <source>The variable &apos;%1&apos; has no value. Give it a default, or set it with --var %1=VALUE or %2.</source>
        <translation>Die Variable &apos;%1&apos; hat keinen Wert. Geben Sie ihr einen Standardwert oder setzen Sie sie mit --var %1=VALUE oder %2.</translation>
    </message>
    <message>
        <source>The bundle has no variable &apos;%1&apos;.</source>
        <translation>Das Bundle hat keine Variable &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Workspace paths already start with /Workspace, so this is read as &apos;%1&apos;.</source>
        <translation>Workspace-Pfade beginnen schon mit /Workspace, daher wird dies als &apos;%1&apos; gelesen.</translation>
    </message>
    <message>
        <source>Databricks does not resolve references in &apos;workspace.host&apos; to sign in.</source>
        <translation>Databricks löst für die Anmeldung keine Referenzen in &apos;workspace.host&apos; auf.</translation>
    </message>
    <message>
        <source>Init scripts do not run locally, so tasks lack what these set up.</source>
        <translation>Init-Skripte laufen lokal nicht, daher fehlt den Tasks, was sie einrichten.</translation>
    </message>
    <message>
        <source>The package &apos;%1&apos; has neither an entry point nor a function named &apos;%2&apos;.</source>
        <translation>Das Paket &apos;%1&apos; hat weder einen Einstiegspunkt noch eine Funktion namens &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>The widget &apos;%1&apos; has no default, and task &apos;%2&apos; of job &apos;%3&apos; has no such parameter.</source>
        <translation>Das Widget &apos;%1&apos; hat keinen Standardwert, und Task &apos;%2&apos; von Job &apos;%3&apos; hat keinen solchen Parameter.</translation>
    </message>
    <message>
        <source>The code of task &apos;%1&apos; sets no value &apos;%2&apos;.</source>
        <translation>Der Code von Task &apos;%1&apos; setzt keinen Wert &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>it needs the condition &apos;%1&apos; to be both true and false. run_if: AT_LEAST_ONE_SUCCESS joins two branches.</source>
        <translation>die Bedingung &apos;%1&apos; müsste zugleich true und false sein. run_if: AT_LEAST_ONE_SUCCESS führt zwei Zweige zusammen.</translation>
    </message>
    <message>
        <source>the condition &apos;%1&apos; always takes its other branch.</source>
        <translation>die Bedingung &apos;%1&apos; nimmt immer den anderen Zweig.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; can never run: %2</source>
        <translation>Task &apos;%1&apos; kann nie laufen: %2</translation>
    </message>
    <message>
        <source>These jobs start each other: %1.</source>
        <translation>Diese Jobs starten einander: %1.</translation>
    </message>
    <message>
        <source>The bundle cannot be loaded as it is written.</source>
        <translation>Das Bundle lässt sich so nicht laden.</translation>
    </message>
    <message>
        <source>A task has no compute, or names an environment or cluster that the job lacks.</source>
        <translation>Ein Task hat kein Compute oder nennt eine Umgebung oder einen Cluster, die dem Job fehlen.</translation>
    </message>
    <message>
        <source>Tasks wait for each other.</source>
        <translation>Tasks warten aufeinander.</translation>
    </message>
    <message>
        <source>A key in a reference needs backticks.</source>
        <translation>Ein Schlüssel in einer Referenz braucht Backticks.</translation>
    </message>
    <message>
        <source>A wheel task names an entry point that its package lacks.</source>
        <translation>Ein Wheel-Task nennt einen Einstiegspunkt, der seinem Paket fehlt.</translation>
    </message>
    <message>
        <source>A job parameter hides a task&apos;s parameter.</source>
        <translation>Ein Job-Parameter verdeckt den Parameter eines Tasks.</translation>
    </message>
    <message>
        <source>An include with ** misses files.</source>
        <translation>Ein Include mit ** übersieht Dateien.</translation>
    </message>
    <message>
        <source>Jobs start each other.</source>
        <translation>Jobs starten einander.</translation>
    </message>
    <message>
        <source>Databricks refuses a setting of the job.</source>
        <translation>Databricks lehnt eine Einstellung des Jobs ab.</translation>
    </message>
    <message>
        <source>The job is past a limit of Databricks.</source>
        <translation>Der Job überschreitet ein Limit von Databricks.</translation>
    </message>
    <message>
        <source>Databricks refuses a for-each task.</source>
        <translation>Databricks lehnt einen For-each-Task ab.</translation>
    </message>
    <message>
        <source>A file is missing, or is of the wrong kind.</source>
        <translation>Eine Datei fehlt oder ist von der falschen Art.</translation>
    </message>
    <message>
        <source>A task can never run.</source>
        <translation>Ein Task kann nie laufen.</translation>
    </message>
    <message>
        <source>A condition compares a number as text.</source>
        <translation>Eine Bedingung vergleicht eine Zahl als Text.</translation>
    </message>
    <message>
        <source>Databricks refuses a dynamic value reference.</source>
        <translation>Databricks lehnt eine dynamische Wertreferenz ab.</translation>
    </message>
    <message>
        <source>A scenario does not fit its job.</source>
        <translation>Ein Szenario passt nicht zu seinem Job.</translation>
    </message>
    <message>
        <source>A cron expression or time zone is wrong.</source>
        <translation>Ein Cron-Ausdruck oder eine Zeitzone ist falsch.</translation>
    </message>
    <message>
        <source>On Databricks, a scenario would read the original tables of a copied pipeline.</source>
        <translation>Auf Databricks würde ein Szenario die Originaltabellen einer kopierten Pipeline lesen.</translation>
    </message>
    <message>
        <source>A task has no kind, or several.</source>
        <translation>Ein Task hat keinen Typ oder mehrere.</translation>
    </message>
    <message>
        <source>Databricks refuses a setting of a task.</source>
        <translation>Databricks lehnt eine Einstellung eines Tasks ab.</translation>
    </message>
    <message>
        <source>A reference would arrive as text.</source>
        <translation>Eine Referenz käme als Text an.</translation>
    </message>
    <message>
        <source>The condition &apos;%1&apos; compares with %2 as text, where 1 and 1.0 differ. Only the operators for greater and less compare numbers.</source>
        <translation>Die Bedingung &apos;%1&apos; vergleicht mit %2 als Text, wobei 1 und 1.0 verschieden sind. Nur die Operatoren für größer und kleiner vergleichen Zahlen.</translation>
    </message>
    <message>
        <source>%1 arrives as text, since a key with a dash needs backticks: %2</source>
        <translation>%1 kommt als Text an, denn ein Schlüssel mit Bindestrich braucht Backticks: %2</translation>
    </message>
    <message>
        <source>The %1 %2 exists already, and is not this run&apos;s.</source>
        <translation>%1 %2 existiert schon und gehört nicht zu diesem Lauf.</translation>
    </message>
    <message>
        <source>The workspace&apos;s answer has no id.</source>
        <translation>Die Antwort des Workspace enthält keine ID.</translation>
    </message>
    <message>
        <source>Databricks allows 25 tags, so Flowbench&apos;s own replace these in the copy: %1.</source>
        <translation>Databricks erlaubt 25 Tags, daher ersetzen die von Flowbench in der Kopie diese: %1.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not the name of a catalog.</source>
        <translation>&apos;%1&apos; ist kein Katalogname.</translation>
    </message>
    <message>
        <source>Cannot create the scratch schema in the catalog &apos;%1&apos;. %2</source>
        <translation>Das Scratch-Schema kann im Katalog &apos;%1&apos; nicht erstellt werden. %2</translation>
    </message>
    <message>
        <source>Flowbench makes no copies of %1.</source>
        <translation>Flowbench erstellt keine Kopien von %1.</translation>
    </message>
    <message>
        <source>The job %1 is not one of this run&apos;s copies.</source>
        <translation>Der Job %1 ist keine Kopie dieses Laufs.</translation>
    </message>
    <message>
        <source>What this run created stays only until the next run or sweep. %1</source>
        <translation>Was dieser Lauf erstellt hat, bleibt nur bis zum nächsten Lauf oder Aufräumen. %1</translation>
    </message>
    <message>
        <source>What this run created stays in the workspace until %1. `flowbench sweep --unexpired --profile %2` removes it sooner.</source>
        <translation>Was dieser Lauf erstellt hat, bleibt bis %1 im Workspace. `flowbench sweep --unexpired --profile %2` entfernt es früher.</translation>
    </message>
    <message>
        <source>It no longer has Flowbench&apos;s name and tags.</source>
        <translation>Es trägt nicht mehr den Namen und die Tags von Flowbench.</translation>
    </message>
    <message>
        <source>It was told to stop, and still runs.</source>
        <translation>Es sollte stoppen und läuft noch.</translation>
    </message>
    <message>
        <source>The %1 &apos;%2&apos; may still be there; `flowbench sweep` tries again. %3</source>
        <translation>%1 &apos;%2&apos; ist vielleicht noch vorhanden; `flowbench sweep` versucht es erneut. %3</translation>
    </message>
    <message>
        <source>The %1 &apos;%2&apos; stays. %3</source>
        <translation>%1 &apos;%2&apos; bleibt. %3</translation>
    </message>
    <message>
        <source>They could not be listed. %1</source>
        <translation>Sie konnten nicht aufgelistet werden. %1</translation>
    </message>
    <message>
        <source>A run on this machine uses it.</source>
        <translation>Ein Lauf auf diesem Rechner nutzt es.</translation>
    </message>
    <message>
        <source>Its run may have copies that could not be listed.</source>
        <translation>Sein Lauf hat vielleicht Kopien, die nicht aufgelistet werden konnten.</translation>
    </message>
    <message>
        <source>It has not expired.</source>
        <translation>Es ist nicht abgelaufen.</translation>
    </message>
    <message>
        <source>A copy of its run is running.</source>
        <translation>Eine Kopie seines Laufs läuft gerade.</translation>
    </message>
    <message>
        <source>It was deleted.</source>
        <translation>Es wurde gelöscht.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a job&apos;s id.</source>
        <translation>&apos;%1&apos; ist keine Job-ID.</translation>
    </message>
    <message>
        <source>The local workspace is not running.</source>
        <translation>Der lokale Workspace läuft nicht.</translation>
    </message>
    <message>
        <source>Its notifications could not be read. %1</source>
        <translation>Die Benachrichtigungen konnten nicht gelesen werden. %1</translation>
    </message>
    <message>
        <source>Its %1 has no list of results.</source>
        <translation>%1 darin enthält keine Ergebnisliste.</translation>
    </message>
    <message>
        <source>Connection closed</source>
        <translation>Verbindung geschlossen</translation>
    </message>
    <message>
        <source>It is larger than %1 MB.</source>
        <translation>Die Datei ist größer als %1 MB.</translation>
    </message>
    <message>
        <source>It took too long.</source>
        <translation>Es hat zu lange gedauert.</translation>
    </message>
    <message>
        <source>The workspace&apos;s answer has no %1.</source>
        <translation>In der Antwort des Workspace fehlt %1.</translation>
    </message>
    <message>
        <source>It did not answer in time.</source>
        <translation>Die Antwort kam nicht rechtzeitig.</translation>
    </message>
    <message>
        <source>It answered with status %1.</source>
        <translation>Die Antwort hatte Status %1.</translation>
    </message>
    <message>
        <source>No lineage was sent to %1: OPENLINEAGE_URL alone does not leave this machine. Name it with --lineage.</source>
        <translation>An %1 wurde keine Lineage gesendet: Mit OPENLINEAGE_URL allein verlässt nichts diesen Rechner. Geben Sie die Adresse mit --lineage an.</translation>
    </message>
    <message>
        <source>Lineage was not written to %1: %2</source>
        <translation>Die Lineage wurde nicht nach %1 geschrieben: %2</translation>
    </message>
    <message>
        <source>Lineage events that %1 did not get: %2. %3</source>
        <translation>Lineage-Ereignisse, die %1 nicht erhalten hat: %2. %3</translation>
    </message>
    <message>
        <source>&apos;flowbench serve --as-databricks&apos; is running in %1, and takes only commands with --profile. End it with &apos;flowbench stop&apos;, or give it a FLOWBENCH_HOME of its own.</source>
        <translation>&apos;flowbench serve --as-databricks&apos; läuft in %1 und nimmt nur Befehle mit --profile an. Beenden Sie es mit &apos;flowbench stop&apos; oder geben Sie ihm ein eigenes FLOWBENCH_HOME.</translation>
    </message>
    <message>
        <source>The local workspace did not start. Its log, %1, says:
%2</source>
        <translation>Der lokale Workspace ist nicht gestartet. In seinem Log, %1, steht:
%2</translation>
    </message>
    <message>
        <source>The local workspace, process %1, did not stop.</source>
        <translation>Der lokale Workspace, Prozess %1, wurde nicht beendet.</translation>
    </message>
    <message>
        <source>The export has no notebook in a form that this version knows.</source>
        <translation>Der Export enthält kein Notebook in einer Form, die diese Version kennt.</translation>
    </message>
    <message>
        <source>The pages of the workspace&apos;s answer do not end.</source>
        <translation>Die Seiten der Workspace-Antwort nehmen kein Ende.</translation>
    </message>
    <message>
        <source>No update was created while the task ran.</source>
        <translation>Während der Task lief, wurde kein Update erstellt.</translation>
    </message>
    <message>
        <source>%1 updates of its pipeline began while it ran, and no workspace tells which was its own. The record has the last, %2.</source>
        <translation>Während er lief, begannen %1 Updates seiner Pipeline, und kein Workspace gibt an, welches seines war. Aufgezeichnet ist das letzte, %2.</translation>
    </message>
    <message>
        <source>The workspace left it in a state that tells no result: %1.</source>
        <translation>Der Workspace hat ihn in einem Zustand ohne Ergebnis belassen: %1.</translation>
    </message>
    <message>
        <source>Databricks keeps only 5 MB of its output.</source>
        <translation>Databricks bewahrt nur 5 MB seiner Ausgabe auf.</translation>
    </message>
    <message>
        <source>The archive of dbt&apos;s results: %1</source>
        <translation>Das Archiv der dbt-Ergebnisse: %1</translation>
    </message>
    <message>
        <source>The workspace&apos;s answer lacks it.</source>
        <translation>Das fehlt in der Antwort des Workspace.</translation>
    </message>
    <message>
        <source>The workspace&apos;s answer lacks them.</source>
        <translation>Sie fehlen in der Antwort des Workspace.</translation>
    </message>
    <message>
        <source>The workspace says %1, but tells no result of some of its tasks.</source>
        <translation>Der Workspace meldet %1, nennt aber für einige Tasks kein Ergebnis.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos;: The workspace does not list all its iterations.</source>
        <translation>Task &apos;%1&apos;: Der Workspace listet nicht alle seine Iterationen auf.</translation>
    </message>
    <message>
        <source>The workspace answered with status %1.</source>
        <translation>Der Workspace hat mit Status %1 geantwortet.</translation>
    </message>
    <message>
        <source>The workspace&apos;s answer is %1</source>
        <translation>Die Antwort des Workspace ist %1</translation>
    </message>
    <message>
        <source>No answer from the workspace at %1: %2</source>
        <translation>Keine Antwort vom Workspace unter %1: %2</translation>
    </message>
    <message>
        <source>%1 redirects to another address, which is not followed.</source>
        <translation>%1 leitet an eine andere Adresse weiter; dem wird nicht gefolgt.</translation>
    </message>
    <message>
        <source>It may be asking to sign in.</source>
        <translation>Vielleicht wird eine Anmeldung verlangt.</translation>
    </message>
    <message>
        <source>%1 answered with a web page, status %2. %3</source>
        <translation>%1 hat mit einer Webseite geantwortet, Status %2. %3</translation>
    </message>
    <message>
        <source>The link is not an HTTPS address.</source>
        <translation>Der Link ist keine HTTPS-Adresse.</translation>
    </message>
    <message>
        <source>The download was cut short.</source>
        <translation>Der Download wurde abgebrochen.</translation>
    </message>
    <message>
        <source>Its link has expired or was refused.</source>
        <translation>Der Link ist abgelaufen oder wurde abgelehnt.</translation>
    </message>
    <message>
        <source>Its link answered with status %1.</source>
        <translation>Der Link hat mit Status %1 geantwortet.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos;: %2</source>
        <translation>Task &apos;%1&apos;: %2</translation>
    </message>
    <message>
        <source>That run is on %1, but the profile is for %2.</source>
        <translation>Dieser Lauf liegt auf %1, das Profil gilt aber für %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is neither a run&apos;s id nor the address of a run&apos;s page.</source>
        <translation>&apos;%1&apos; ist weder eine Lauf-ID noch die Adresse der Seite eines Laufs.</translation>
    </message>
    <message>
        <source>Its iterations or its child run could not be read.</source>
        <translation>Seine Iterationen oder sein Unterlauf konnten nicht gelesen werden.</translation>
    </message>
    <message>
        <source>Its parameters could not be read.</source>
        <translation>Seine Parameter konnten nicht gelesen werden.</translation>
    </message>
    <message>
        <source>Its cells and printed text could not be read.</source>
        <translation>Seine Zellen und Textausgaben konnten nicht gelesen werden.</translation>
    </message>
    <message>
        <source>Its update could not be read.</source>
        <translation>Sein Update konnte nicht gelesen werden.</translation>
    </message>
    <message>
        <source>Its output could not be read.</source>
        <translation>Seine Ausgabe konnte nicht gelesen werden.</translation>
    </message>
    <message>
        <source>Further outputs that could not be read: %1.</source>
        <translation>Weitere Ausgaben, die nicht gelesen werden konnten: %1.</translation>
    </message>
    <message>
        <source>Cannot open %1: %2</source>
        <translation>%1 kann nicht geöffnet werden: %2</translation>
    </message>
    <message>
        <source>A newer Flowbench wrote %1, in format %2; this one reads up to format %3.</source>
        <translation>Ein neueres Flowbench hat %1 im Format %2 geschrieben; dieses liest bis Format %3.</translation>
    </message>
    <message>
        <source>Cannot use %1: %2</source>
        <translation>%1 kann nicht verwendet werden: %2</translation>
    </message>
    <message>
        <source>Cannot install the tools that build wheels.</source>
        <translation>Die Werkzeuge zum Bauen von Wheels können nicht installiert werden.</translation>
    </message>
    <message>
        <source>Building %1</source>
        <translation>%1 wird gebaut</translation>
    </message>
    <message>
        <source>The folder of the artifact &apos;%1&apos;, %2, has no files.</source>
        <translation>Der Ordner des Artefakts &apos;%1&apos;, %2, enthält keine Dateien.</translation>
    </message>
    <message>
        <source>The build of the artifact &apos;%1&apos; failed with exit code %2.
%3</source>
        <translation>Der Build des Artefakts &apos;%1&apos; ist mit Exit-Code %2 fehlgeschlagen.
%3</translation>
    </message>
    <message>
        <source>%1 already exists, and no deploy of this target created it.</source>
        <translation>%1 existiert schon und stammt aus keinem Deployment dieses Targets.</translation>
    </message>
    <message>
        <source>This deploy would delete %1, with the data. Nothing was changed; --auto-approve allows it.</source>
        <translation>Dieses Deployment würde %1 samt Daten löschen. Nichts wurde geändert; --auto-approve erlaubt es.</translation>
    </message>
    <message>
        <source>Cannot write in %1.</source>
        <translation>In %1 kann nicht geschrieben werden.</translation>
    </message>
    <message>
        <source>These wait for each other&apos;s ids, so none can be created first: %1.</source>
        <translation>Diese warten gegenseitig auf ihre IDs, daher lässt sich keines zuerst erstellen: %1.</translation>
    </message>
    <message>
        <source>The local workspace has no %1, so these are left out: %2.</source>
        <translation>Der lokale Workspace hat keine %1, daher werden diese ausgelassen: %2.</translation>
    </message>
    <message>
        <source>Tasks of the deployed job &apos;%1&apos; cannot run code from its git_source. &apos;flowbench run&apos; takes that from your checkout.</source>
        <translation>Tasks des deployten Jobs &apos;%1&apos; können keinen Code aus seiner git_source ausführen. &apos;flowbench run&apos; nimmt ihn aus Ihrem Checkout.</translation>
    </message>
    <message>
        <source>%1 in the workspace is damaged, or a newer Flowbench wrote it.</source>
        <translation>%1 im Workspace ist beschädigt oder stammt von einem neueren Flowbench.</translation>
    </message>
    <message>
        <source>%1 is no reference that a deploy can resolve.</source>
        <translation>%1 ist keine Referenz, die ein Deployment auflösen kann.</translation>
    </message>
    <message>
        <source>The library &apos;%1&apos; matches no file, and no artifact builds one.</source>
        <translation>Die Bibliothek &apos;%1&apos; passt auf keine Datei, und kein Artefakt baut eine.</translation>
    </message>
    <message>
        <source>The alert&apos;s file &apos;%1&apos; cannot be read: %2</source>
        <translation>Die Alert-Datei &apos;%1&apos; kann nicht gelesen werden: %2</translation>
    </message>
    <message>
        <source>A deploy takes no file of more than %1 MB. Leave this one out with sync.exclude or .gitignore.</source>
        <translation>Ein Deployment nimmt keine Datei über %1 MB an. Schließen Sie diese mit sync.exclude oder .gitignore aus.</translation>
    </message>
    <message>
        <source>The alert %1 was deleted.</source>
        <translation>Der Alert %1 wurde gelöscht.</translation>
    </message>
    <message>
        <source>%1 refers back to itself.</source>
        <translation>%1 verweist auf sich selbst.</translation>
    </message>
    <message>
        <source>The run is deferred, and so needs a triggerer: otherwise the provider fails even after a repair that succeeds.</source>
        <translation>Der Lauf ist deferred und braucht daher einen Triggerer: Sonst schlägt der Provider auch nach erfolgreicher Reparatur fehl.</translation>
    </message>
    <message>
        <source>The workspace and its token are those of the connection databricks_default. The copy stays, and each run resets it.</source>
        <translation>Workspace und Token sind die der Verbindung databricks_default. Die Kopie bleibt, und jeder Lauf setzt sie zurück.</translation>
    </message>
    <message>
        <source>CI has no keychain; take it from a variable, as in {env: NAME}</source>
        <translation>CI hat keinen Schlüsselbund; nehmen Sie es aus einer Variablen, etwa {env: NAME}</translation>
    </message>
    <message>
        <source>The scenario is outside the repository, so CI would not have it.</source>
        <translation>Das Szenario liegt außerhalb des Repositorys und würde in der CI fehlen.</translation>
    </message>
    <message>
        <source>Set these secrets: %1.</source>
        <translation>Setzen Sie diese Secrets: %1.</translation>
    </message>
    <message>
        <source>PARTIAL EXPORT. It leaves out:</source>
        <translation>TEILEXPORT. Es fehlt:</translation>
    </message>
    <message>
        <source>Exported by Flowbench from the scenario: %1</source>
        <translation>Von Flowbench exportiert aus dem Szenario: %1</translation>
    </message>
    <message>
        <source>The %1 export cannot express:
  %2
--partial exports the rest, and lists these at its top.</source>
        <translation>Der Export als %1 kann Folgendes nicht ausdrücken:
  %2
--partial exportiert den Rest und listet dies am Anfang auf.</translation>
    </message>
    <message>
        <source>%1 runs</source>
        <translation>%1 läuft</translation>
    </message>
    <message>
        <source>%1 is true</source>
        <translation>%1 ist true</translation>
    </message>
    <message>
        <source>%1 is false</source>
        <translation>%1 ist false</translation>
    </message>
    <message>
        <source>%1 runs after a failure</source>
        <translation>%1 läuft nach einem Fehlschlag</translation>
    </message>
    <message>
        <source>%1 is retried</source>
        <translation>%1 wird wiederholt</translation>
    </message>
    <message>
        <source>No scenario was written, since not all have run.</source>
        <translation>Es wurde kein Szenario geschrieben, da nicht alle gelaufen sind.</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>ERROR</source>
        <translation>FEHLER</translation>
    </message>
    <message>
        <source>NOT STARTED</source>
        <translation>NICHT GESTARTET</translation>
    </message>
    <message>
        <source>run %1</source>
        <translation>Lauf %1</translation>
    </message>
    <message>
        <source>Coverage</source>
        <translation>Abdeckung</translation>
    </message>
    <message>
        <source>What</source>
        <translation>Was</translation>
    </message>
    <message>
        <source>Reached</source>
        <translation>Erreicht</translation>
    </message>
    <message>
        <source>reached</source>
        <translation>erreicht</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Lines run</source>
        <translation>Ausgeführte Zeilen</translation>
    </message>
    <message>
        <source>Missed</source>
        <translation>Nicht erreicht</translation>
    </message>
    <message>
        <source>Flowbench: %1</source>
        <translation>Flowbench: %1</translation>
    </message>
    <message>
        <source>the plugin&apos;s results do not have this</source>
        <translation>die Ergebnisse des Plugins enthalten das nicht</translation>
    </message>
    <message>
        <source>$since is about Flowbench&apos;s own version</source>
        <translation>$since betrifft die Version von Flowbench selbst</translation>
    </message>
    <message>
        <source>only the local workspace records these</source>
        <translation>nur der lokale Workspace zeichnet diese auf</translation>
    </message>
    <message>
        <source>its job is not in the bundle</source>
        <translation>der zugehörige Job ist nicht im Bundle</translation>
    </message>
    <message>
        <source>the plugin has an item only as the text of a parameter that is just {{input}}</source>
        <translation>das Plugin kennt ein Element nur als Text eines Parameters, der genau {{input}} ist</translation>
    </message>
    <message>
        <source>the plugin captures values only of the job&apos;s own tasks</source>
        <translation>das Plugin erfasst nur Werte der eigenen Tasks des Jobs</translation>
    </message>
    <message>
        <source>the plugin updates this pipeline without a task</source>
        <translation>das Plugin aktualisiert diese Pipeline ohne Task</translation>
    </message>
    <message>
        <source>the plugin overrides a loop&apos;s body only in a test of that body alone</source>
        <translation>das Plugin überschreibt einen Schleifenrumpf nur in einem Test dieses Rumpfs allein</translation>
    </message>
    <message>
        <source>the plugin forces conditions only in a whole job</source>
        <translation>das Plugin erzwingt Bedingungen nur in einem ganzen Job</translation>
    </message>
    <message>
        <source>the plugin changes only &apos;%1&apos;, the task under test</source>
        <translation>das Plugin ändert nur &apos;%1&apos;, den getesteten Task</translation>
    </message>
    <message>
        <source>the test reads only JSON, and CSV in UTF-8 with commas or a stated delimiter</source>
        <translation>der Test liest nur JSON sowie CSV in UTF-8 mit Kommas oder angegebenem Trennzeichen</translation>
    </message>
    <message>
        <source>The types of %1 are guessed from its rows. A schema would fix them.</source>
        <translation>Die Typen von %1 werden aus den Zeilen erraten. Ein Schema würde sie festlegen.</translation>
    </message>
    <message>
        <source>a warehouse runs one statement at a time, and keeps no session</source>
        <translation>ein Warehouse führt Anweisungen einzeln aus und hält keine Sitzung</translation>
    </message>
    <message>
        <source>the test uploads only to volumes</source>
        <translation>der Test lädt nur in Volumes hoch</translation>
    </message>
    <message>
        <source>only the local workspace can be given these; a real one has its own</source>
        <translation>nur dem lokalen Workspace lassen sich diese vorgeben; ein echter hat eigene</translation>
    </message>
    <message>
        <source>It deploys the target &apos;%1&apos; and runs on that workspace&apos;s data, rather than in a fresh sandbox.</source>
        <translation>Der Test deployt das Target &apos;%1&apos; und läuft auf den Daten dieses Workspace statt in einer frischen Sandbox.</translation>
    </message>
    <message>
        <source>only Flowbench&apos;s own runs emit these events</source>
        <translation>nur Flowbenchs eigene Läufe senden diese Ereignisse</translation>
    </message>
    <message>
        <source>the plugin has no such option</source>
        <translation>das Plugin hat keine solche Option</translation>
    </message>
    <message>
        <source>the plugin takes this only for a pipeline that runs alone</source>
        <translation>das Plugin nimmt das nur für eine allein laufende Pipeline an</translation>
    </message>
    <message>
        <source>A real workspace supplies nothing that is missing, as with strict: true.</source>
        <translation>Ein echter Workspace ergänzt nichts Fehlendes, wie bei strict: true.</translation>
    </message>
    <message>
        <source>The plugin&apos;s own settings decide which copies stay, not &apos;keep&apos;.</source>
        <translation>Welche Kopien bleiben, bestimmen die Einstellungen des Plugins, nicht &apos;keep&apos;.</translation>
    </message>
    <message>
        <source>only the local workspace keeps tasks off the network</source>
        <translation>nur der lokale Workspace hält Tasks vom Netzwerk fern</translation>
    </message>
    <message>
        <source>the plugin starts child jobs as they are deployed</source>
        <translation>das Plugin startet Unterjobs so, wie sie deployt sind</translation>
    </message>
    <message>
        <source>Child jobs run as they are deployed, notifications included.</source>
        <translation>Unterjobs laufen so, wie sie deployt sind, samt Benachrichtigungen.</translation>
    </message>
    <message>
        <source>the plugin copies a pipeline only into another schema</source>
        <translation>das Plugin kopiert eine Pipeline nur in ein anderes Schema</translation>
    </message>
    <message>
        <source>Pipeline tasks update the deployed pipelines.</source>
        <translation>Pipeline-Tasks aktualisieren die deployten Pipelines.</translation>
    </message>
    <message>
        <source>only a stub without edges can have rows, and above a task under test only rows and values</source>
        <translation>nur ein Stub ohne Kanten kann Zeilen haben, und vor einem getesteten Task nur Zeilen und Werte</translation>
    </message>
    <message>
        <source>it would also replace the task of that key in a set-up or teardown job</source>
        <translation>das würde auch den Task mit diesem Schlüssel in einem Setup- oder Teardown-Job ersetzen</translation>
    </message>
    <message>
        <source>the plugin needs the name of a schema for the copy; set schema</source>
        <translation>das Plugin braucht für die Kopie den Namen eines Schemas; setzen Sie schema</translation>
    </message>
    <message>
        <source>the plugin cannot end this run so</source>
        <translation>das Plugin kann diesen Lauf nicht so beenden</translation>
    </message>
    <message>
        <source>the plugin sets this before there is a scratch schema</source>
        <translation>das Plugin setzt dies, bevor es ein Scratch-Schema gibt</translation>
    </message>
    <message>
        <source>this export only creates the copy and runs it once</source>
        <translation>dieser Export erstellt nur die Kopie und führt sie einmal aus</translation>
    </message>
    <message>
        <source>its notebook is not uploaded, so the task will fail</source>
        <translation>sein Notebook wird nicht hochgeladen, daher wird der Task fehlschlagen</translation>
    </message>
    <message>
        <source>their text is not uploaded, so the tasks will fail</source>
        <translation>ihr Text wird nicht hochgeladen, daher werden die Tasks fehlschlagen</translation>
    </message>
    <message>
        <source>the copy updates the deployed pipelines</source>
        <translation>die Kopie aktualisiert die deployten Pipelines</translation>
    </message>
    <message>
        <source>only Flowbench&apos;s own runs can have &apos;%1&apos;</source>
        <translation>nur Flowbenchs eigene Läufe können &apos;%1&apos; haben</translation>
    </message>
    <message>
        <source>${scratch} is %1, which nothing creates or removes</source>
        <translation>${scratch} ist %1, das von nichts erstellt oder entfernt wird</translation>
    </message>
    <message>
        <source>The bundle has no resource &apos;%1&apos;. Name one as in jobs.KEY or pipelines.KEY.</source>
        <translation>Das Bundle hat keine Ressource &apos;%1&apos;. Nennen Sie eine in der Form jobs.KEY oder pipelines.KEY.</translation>
    </message>
    <message>
        <source>%1 is known only after a deploy, so a made-up id stands there. %2=ID gives it</source>
        <translation>%1 ist erst nach einem Deployment bekannt, daher steht dort eine erfundene ID. %2=ID gibt sie an</translation>
    </message>
    <message>
        <source>The copy runs the files that a deploy of the target &apos;%1&apos; puts in %2.</source>
        <translation>Die Kopie führt die Dateien aus, die ein Deployment des Targets &apos;%1&apos; in %2 ablegt.</translation>
    </message>
    <message>
        <source>Child jobs and pipelines run as they are deployed.</source>
        <translation>Unterjobs und Pipelines laufen so, wie sie deployt sind.</translation>
    </message>
    <message>
        <source>run_now also needs the job_id that jobs/create answers with.</source>
        <translation>run_now braucht außerdem die job_id, mit der jobs/create antwortet.</translation>
    </message>
    <message>
        <source>`flowbench pull %1 --profile NAME` saves some of its real rows for that.</source>
        <translation>`flowbench pull %1 --profile NAME` speichert dafür einige echte Zeilen.</translation>
    </message>
    <message>
        <source>A scenario can supply %1 under given.%2s.</source>
        <translation>Ein Szenario kann %1 unter given.%2s bereitstellen.</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>nichts</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>Further rows: %1.</source>
        <translation>Weitere Zeilen: %1.</translation>
    </message>
    <message>
        <source>reused</source>
        <translation>übernommen</translation>
    </message>
    <message>
        <source>attempt %1</source>
        <translation>Versuch %1</translation>
    </message>
    <message>
        <source>PASSED</source>
        <translation>BESTANDEN</translation>
    </message>
    <message>
        <source>NOT PASSED</source>
        <translation>NICHT BESTANDEN</translation>
    </message>
    <message>
        <source>ATTACHED</source>
        <translation>VERBUNDEN</translation>
    </message>
    <message>
        <source>COULD NOT RUN</source>
        <translation>NICHT AUSFÜHRBAR</translation>
    </message>
    <message>
        <source>INTERRUPTED</source>
        <translation>UNTERBROCHEN</translation>
    </message>
    <message>
        <source>tasks reused: %1</source>
        <translation>übernommene Tasks: %1</translation>
    </message>
    <message>
        <source>Further errors: %1.</source>
        <translation>Weitere Fehler: %1.</translation>
    </message>
    <message>
        <source>%1: expected %2, got %3</source>
        <translation>%1: erwartet %2, erhalten %3</translation>
    </message>
    <message>
        <source>table %1, rows: %2</source>
        <translation>Tabelle %1, Zeilen: %2</translation>
    </message>
    <message>
        <source>query %1:</source>
        <translation>Abfrage %1:</translation>
    </message>
    <message>
        <source>would have told %1 (%2)</source>
        <translation>hätte %1 benachrichtigt (%2)</translation>
    </message>
    <message>
        <source>assumed to exist: %1</source>
        <translation>als vorhanden angenommen: %1</translation>
    </message>
    <message>
        <source>warning: %1</source>
        <translation>Warnung: %1</translation>
    </message>
    <message>
        <source>repair history: %1 ran %2 and ended %3</source>
        <translation>Reparaturverlauf: %1 führte %2 aus und endete mit %3</translation>
    </message>
    <message>
        <source>%1, attempt %2: %3</source>
        <translation>%1, Versuch %2: %3</translation>
    </message>
    <message>
        <source>The graph of %1</source>
        <translation>Der Graph von %1</translation>
    </message>
    <message>
        <source>%1 passed, %2 failed</source>
        <translation>%1 bestanden, %2 fehlgeschlagen</translation>
    </message>
    <message>
        <source>, %1 skipped</source>
        <translation>, %1 übersprungen</translation>
    </message>
    <message>
        <source>It was not started.</source>
        <translation>Es wurde nicht gestartet.</translation>
    </message>
    <message>
        <source>never run</source>
        <translation>nie ausgeführt</translation>
    </message>
    <message>
        <source>never true</source>
        <translation>nie true</translation>
    </message>
    <message>
        <source>never false</source>
        <translation>nie false</translation>
    </message>
    <message>
        <source>never after a failure</source>
        <translation>nie nach einem Fehlschlag</translation>
    </message>
    <message>
        <source>never retried</source>
        <translation>nie wiederholt</translation>
    </message>
    <message>
        <source>%1 of %2 (%3%)</source>
        <translation>%1 von %2 (%3%)</translation>
    </message>
    <message>
        <source>Tasks run</source>
        <translation>Ausgeführte Tasks</translation>
    </message>
    <message>
        <source>Sides of conditions</source>
        <translation>Zweige von Bedingungen</translation>
    </message>
    <message>
        <source>Failure handlers</source>
        <translation>Fehlerbehandlungen</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>Wiederholungen</translation>
    </message>
    <message>
        <source>The graph in all</source>
        <translation>Graph insgesamt</translation>
    </message>
    <message>
        <source>Lines of Python</source>
        <translation>Python-Zeilen</translation>
    </message>
    <message>
        <source>There is no kept run &apos;%1&apos;. `flowbench runs list` shows them.</source>
        <translation>Es gibt keinen aufbewahrten Lauf &apos;%1&apos;. `flowbench runs list` zeigt alle.</translation>
    </message>
    <message>
        <source>The run was interrupted.</source>
        <translation>Der Lauf wurde unterbrochen.</translation>
    </message>
    <message>
        <source>It was not followed to its end.</source>
        <translation>Er wurde nicht bis zum Ende verfolgt.</translation>
    </message>
    <message>
        <source>A newer Flowbench kept this run, in format %1; this one reads up to format %2.</source>
        <translation>Ein neueres Flowbench hat diesen Lauf im Format %1 aufbewahrt; dieses liest bis Format %2.</translation>
    </message>
    <message>
        <source>The run&apos;s record is damaged.</source>
        <translation>Die Aufzeichnung des Laufs ist beschädigt.</translation>
    </message>
    <message>
        <source>The run was interrupted: Flowbench or its workspace ended before the run could be judged.</source>
        <translation>Der Lauf wurde unterbrochen: Flowbench oder sein Workspace endete, bevor der Lauf bewertet werden konnte.</translation>
    </message>
    <message>
        <source>Its %1 has more than %2 MB.</source>
        <translation>%1 darin ist größer als %2 MB.</translation>
    </message>
    <message>
        <source>A newer Flowbench wrote it, in format %1; this one reads up to format %2.</source>
        <translation>Ein neueres Flowbench hat es im Format %1 geschrieben; dieses liest bis Format %2.</translation>
    </message>
    <message>
        <source>It is no archive of a Flowbench run, or its manifest is damaged.</source>
        <translation>Es ist kein Archiv eines Flowbench-Laufs, oder sein Manifest ist beschädigt.</translation>
    </message>
    <message>
        <source>It is damaged: &apos;%1&apos; is missing or has changed.</source>
        <translation>Es ist beschädigt: &apos;%1&apos; fehlt oder wurde geändert.</translation>
    </message>
    <message>
        <source>Its code and artifacts have more than %1 MB.</source>
        <translation>Code und Artefakte sind größer als %1 MB.</translation>
    </message>
    <message>
        <source>There is no file &apos;%1&apos;.</source>
        <translation>Es gibt keine Datei &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>%1 was not imported. %2</source>
        <translation>%1 wurde nicht importiert. %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; names no columns that these runs compare.</source>
        <translation>&apos;%1&apos; nennt keine Spalten, die bei diesen Läufen verglichen werden.</translation>
    </message>
    <message>
        <source>change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>Only the first %1 rows of %2 were kept, so the rest were not compared.</source>
        <translation>Nur die ersten %1 Zeilen von %2 wurden aufbewahrt; der Rest wurde nicht verglichen.</translation>
    </message>
    <message>
        <source>expected %1</source>
        <translation>erwartet: %1</translation>
    </message>
    <message>
        <source>rows: %1</source>
        <translation>Zeilen: %1</translation>
    </message>
    <message>
        <source>added: %1, removed: %2</source>
        <translation>hinzugefügt: %1, entfernt: %2</translation>
    </message>
    <message>
        <source>%1, changed: %2</source>
        <translation>%1, geändert: %2</translation>
    </message>
    <message>
        <source>A run on Databricks has only the tables and task values that its scenario names, so these were not compared: %1.</source>
        <translation>Ein Lauf auf Databricks hat nur die Tabellen und Task-Werte, die sein Szenario nennt, daher wurden diese nicht verglichen: %1.</translation>
    </message>
    <message>
        <source>The job did not run twice.</source>
        <translation>Der Job lief nicht zweimal.</translation>
    </message>
    <message>
        <source>second</source>
        <translation>Sekunde</translation>
    </message>
    <message>
        <source>minute</source>
        <translation>Minute</translation>
    </message>
    <message>
        <source>hour</source>
        <translation>Stunde</translation>
    </message>
    <message>
        <source>day of the month</source>
        <translation>Tag des Monats</translation>
    </message>
    <message>
        <source>month</source>
        <translation>Monat</translation>
    </message>
    <message>
        <source>day of the week</source>
        <translation>Wochentag</translation>
    </message>
    <message>
        <source>year</source>
        <translation>Jahr</translation>
    </message>
    <message>
        <source>A cron expression may have %1 characters.</source>
        <translation>Ein Cron-Ausdruck darf höchstens %1 Zeichen haben.</translation>
    </message>
    <message>
        <source>The cron expression &apos;%1&apos; has %2 fields. Quartz takes 6 or 7, seconds first, as in &apos;0 30 6 * * ?&apos;.</source>
        <translation>Der Cron-Ausdruck &apos;%1&apos; hat %2 Felder. Quartz erwartet 6 oder 7, Sekunden zuerst, etwa &apos;0 30 6 * * ?&apos;.</translation>
    </message>
    <message>
        <source>In the cron expression &apos;%1&apos;, &apos;%2&apos; is no %3 (%4 to %5).</source>
        <translation>Im Cron-Ausdruck &apos;%1&apos; ist &apos;%2&apos; kein Wert für das Feld %3 (%4 bis %5).</translation>
    </message>
    <message>
        <source>In the cron expression &apos;%1&apos;, either the day of the month or the day of the week must be ?.</source>
        <translation>Im Cron-Ausdruck &apos;%1&apos; muss entweder der Tag des Monats oder der Wochentag ? sein.</translation>
    </message>
    <message>
        <source>In the cron expression &apos;%1&apos;, a list of days cannot have L, or a second #.</source>
        <translation>Im Cron-Ausdruck &apos;%1&apos; darf eine Liste von Tagen kein L und kein zweites # enthalten.</translation>
    </message>
    <message>
        <source>In the cron expression &apos;%1&apos;, the years &apos;%2&apos; run backwards.</source>
        <translation>Im Cron-Ausdruck &apos;%1&apos; laufen die Jahre &apos;%2&apos; rückwärts.</translation>
    </message>
    <message>
        <source>There is no time zone &apos;%1&apos;.</source>
        <translation>Es gibt keine Zeitzone &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Not selected.</source>
        <translation>Nicht ausgewählt.</translation>
    </message>
    <message>
        <source>Disabled.</source>
        <translation>Deaktiviert.</translation>
    </message>
    <message>
        <source>Its stub fails.</source>
        <translation>Sein Stub schlägt fehl.</translation>
    </message>
    <message>
        <source>Runs only after a failure.</source>
        <translation>Läuft nur nach einem Fehlschlag.</translation>
    </message>
    <message>
        <source>The condition &apos;%1&apos; takes its other branch.</source>
        <translation>Die Bedingung &apos;%1&apos; nimmt den anderen Zweig.</translation>
    </message>
    <message>
        <source>No outcome of the conditions above it lets it run.</source>
        <translation>Kein Ausgang der vorangehenden Bedingungen lässt ihn laufen.</translation>
    </message>
    <message>
        <source>bytes in the job&apos;s name</source>
        <translation>Bytes im Namen des Jobs</translation>
    </message>
    <message>
        <source>characters in the description</source>
        <translation>Zeichen in der Beschreibung</translation>
    </message>
    <message>
        <source>tags</source>
        <translation>Tags</translation>
    </message>
    <message>
        <source>environments</source>
        <translation>Umgebungen</translation>
    </message>
    <message>
        <source>concurrent runs</source>
        <translation>gleichzeitige Läufe</translation>
    </message>
    <message>
        <source>git_source needs a git_provider.</source>
        <translation>git_source braucht einen git_provider.</translation>
    </message>
    <message>
        <source>Databricks allows %1 %3, and there are %2.</source>
        <translation>Databricks erlaubt %1 %3, hier sind es %2.</translation>
    </message>
    <message>
        <source>characters of job parameters as JSON</source>
        <translation>Zeichen für Job-Parameter als JSON</translation>
    </message>
    <message>
        <source>The job parameter &apos;%1&apos; may have only letters, digits, _, - and . in its name.</source>
        <translation>Der Name des Job-Parameters &apos;%1&apos; darf nur Buchstaben, Ziffern, _, - und . enthalten.</translation>
    </message>
    <message>
        <source>A job cannot have both triggers and %1.</source>
        <translation>Ein Job kann nicht zugleich triggers und %1 haben.</translation>
    </message>
    <message>
        <source>%1 must be at least 60, and is %2.</source>
        <translation>%1 muss mindestens 60 sein, ist aber %2.</translation>
    </message>
    <message>
        <source>bytes of notebook parameters</source>
        <translation>Bytes für Notebook-Parameter</translation>
    </message>
    <message>
        <source>dbt commands</source>
        <translation>dbt-Befehle</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; has no dbt command.</source>
        <translation>Task &apos;%1&apos; hat keinen dbt-Befehl.</translation>
    </message>
    <message>
        <source>The command &apos;%1&apos; of task &apos;%2&apos; must start with dbt.</source>
        <translation>Der Befehl &apos;%1&apos; von Task &apos;%2&apos; muss mit dbt beginnen.</translation>
    </message>
    <message>
        <source>Quartz could not be asked for the times of a schedule.</source>
        <translation>Die Zeiten eines Zeitplans konnten nicht bei Quartz erfragt werden.</translation>
    </message>
    <message>
        <source>Quartz cannot follow &apos;%1&apos; in %2: %3</source>
        <translation>Quartz kann &apos;%1&apos; in %2 nicht auswerten: %3</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no value in this run.</source>
        <translation>&apos;%1&apos; hat in diesem Lauf keinen Wert.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is larger than the limit of 48 KB.</source>
        <translation>&apos;%1&apos; überschreitet das Limit von 48 KB.</translation>
    </message>
    <message>
        <source>Invalid reference: &apos;%1&apos;. %2</source>
        <translation>Ungültige Referenz: &apos;%1&apos;. %2</translation>
    </message>
    <message>
        <source>Input reference can only access top-level keys.</source>
        <translation>Eine input-Referenz kann nur auf Schlüssel der obersten Ebene zugreifen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is unknown.</source>
        <translation>&apos;%1&apos; ist unbekannt.</translation>
    </message>
    <message>
        <source>A name must follow &apos;%1&apos;.</source>
        <translation>Auf &apos;%1&apos; muss ein Name folgen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a condition operator.</source>
        <translation>&apos;%1&apos; ist kein Bedingungsoperator.</translation>
    </message>
    <message>
        <source>%1 compares numbers, and &apos;%2&apos; is not one.</source>
        <translation>%1 vergleicht Zahlen, und &apos;%2&apos; ist keine.</translation>
    </message>
    <message>
        <source>The saved query&apos;s parameter &apos;%1&apos; has no default that is text, a number or a single choice (%2). Set it under task_params.</source>
        <translation>Der Parameter &apos;%1&apos; der gespeicherten Abfrage hat keinen Standardwert, der Text, Zahl oder Einzelauswahl ist (%2). Setzen Sie ihn unter task_params.</translation>
    </message>
    <message>
        <source>A periodic trigger needs an interval of 1 or more MINUTES, HOURS, DAYS or WEEKS.</source>
        <translation>Ein periodischer Trigger braucht ein Intervall von mindestens 1 in MINUTES, HOURS, DAYS oder WEEKS.</translation>
    </message>
    <message>
        <source>A file arrival trigger needs the url of a folder, without wildcards.</source>
        <translation>Ein Dateieingangs-Trigger braucht die url eines Ordners, ohne Platzhalter.</translation>
    </message>
    <message>
        <source>A table update trigger needs table_names.</source>
        <translation>Ein Tabellenupdate-Trigger braucht table_names.</translation>
    </message>
    <message>
        <source>The table &apos;%1&apos; must be named as catalog.schema.table.</source>
        <translation>Die Tabelle &apos;%1&apos; muss als catalog.schema.table angegeben werden.</translation>
    </message>
    <message>
        <source>A %1 trigger does not fire locally.</source>
        <translation>Ein Trigger vom Typ %1 löst lokal nicht aus.</translation>
    </message>
    <message>
        <source>A trigger with a sql_condition does not fire locally.</source>
        <translation>Ein Trigger mit sql_condition löst lokal nicht aus.</translation>
    </message>
    <message>
        <source>A job can have %1 tasks, and this one has %2.</source>
        <translation>Ein Job darf %1 Tasks haben, dieser hat %2.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; has the unknown %2 &apos;%3&apos;.</source>
        <translation>Task &apos;%1&apos; hat für %2 den unbekannten Wert &apos;%3&apos;.</translation>
    </message>
    <message>
        <source>A task has no task_key.</source>
        <translation>Ein Task hat keinen task_key.</translation>
    </message>
    <message>
        <source>Two tasks have the key &apos;%1&apos;.</source>
        <translation>Zwei Tasks haben den Schlüssel &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; has no kind, such as notebook_task or sql_task.</source>
        <translation>Task &apos;%1&apos; hat keinen Typ, etwa notebook_task oder sql_task.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; has several kinds: %2.</source>
        <translation>Task &apos;%1&apos; hat mehrere Typen: %2.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; has both parameters and named_parameters.</source>
        <translation>Task &apos;%1&apos; hat sowohl parameters als auch named_parameters.</translation>
    </message>
    <message>
        <source>The loop &apos;%1&apos; has no nested task.</source>
        <translation>Die Schleife &apos;%1&apos; hat keinen inneren Task.</translation>
    </message>
    <message>
        <source>The loop &apos;%1&apos; cannot hold another loop.</source>
        <translation>Die Schleife &apos;%1&apos; darf keine weitere Schleife enthalten.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; depends on &apos;%2&apos;, which is not a task of this job.</source>
        <translation>Task &apos;%1&apos; hängt von &apos;%2&apos; ab, das kein Task dieses Jobs ist.</translation>
    </message>
    <message>
        <source>These tasks wait for each other: %1.</source>
        <translation>Diese Tasks warten aufeinander: %1.</translation>
    </message>
    <message>
        <source>starts: %1, ends: %2</source>
        <translation>Starts: %1, Enden: %2</translation>
    </message>
    <message>
        <source>. Set integrity: false to list only a part of a lifecycle</source>
        <translation>. Setzen Sie integrity: false, um nur einen Teil eines Lebenszyklus aufzuführen</translation>
    </message>
    <message>
        <source>one START and at most one end</source>
        <translation>ein START und höchstens ein Ende</translation>
    </message>
    <message>
        <source>one START and one end</source>
        <translation>ein START und ein Ende</translation>
    </message>
    <message>
        <source>the runId %1, of the iteration&apos;s own task run</source>
        <translation>die runId %1 des Task-Laufs der Iteration selbst</translation>
    </message>
    <message>
        <source>the parent %1, of its loop&apos;s task run</source>
        <translation>parent %1, vom Task-Lauf der Schleife</translation>
    </message>
    <message>
        <source>a loop run id other than its own task run id</source>
        <translation>eine Schleifenlauf-ID, die nicht die eigene Task-Lauf-ID ist</translation>
    </message>
    <message>
        <source>one job name and set of coordinates for the runId %1</source>
        <translation>genau ein Job-Name und ein Satz Koordinaten für die runId %1</translation>
    </message>
    <message>
        <source>one runId for %1</source>
        <translation>genau eine runId für %1</translation>
    </message>
    <message>
        <source>one execution of a loop for the loop run id %1</source>
        <translation>genau eine Ausführung einer Schleife für die Schleifenlauf-ID %1</translation>
    </message>
    <message>
        <source>one loop run id for %1</source>
        <translation>genau eine Schleifenlauf-ID für %1</translation>
    </message>
    <message>
        <source>there is no &apos;databricks&apos; on PATH</source>
        <translation>im PATH gibt es kein &apos;databricks&apos;</translation>
    </message>
    <message>
        <source>DATABRICKS_CLI_PATH is &apos;%1&apos;, which is no program</source>
        <translation>DATABRICKS_CLI_PATH ist &apos;%1&apos;, was kein Programm ist</translation>
    </message>
    <message>
        <source>Deploying needs the Databricks CLI, and %1. Install it, or use --no-deploy to run what is already deployed.</source>
        <translation>Zum Deployen ist die Databricks CLI nötig, aber %1. Installieren Sie sie, oder führen Sie mit --no-deploy aus, was schon deployt ist.</translation>
    </message>
    <message>
        <source>&apos;databricks bundle deploy&apos; ended with status %1, so nothing was run.
%2</source>
        <translation>&apos;databricks bundle deploy&apos; endete mit Status %1, daher wurde nichts ausgeführt.
%2</translation>
    </message>
    <message>
        <source>A deploy runs the bundle&apos;s Python code, which needs --trust. Or use --no-deploy.</source>
        <translation>Ein Deployment führt den Python-Code des Bundles aus, wozu --trust nötig ist. Oder verwenden Sie --no-deploy.</translation>
    </message>
    <message>
        <source>spark-submit needs a new one</source>
        <translation>spark-submit braucht einen neuen</translation>
    </message>
    <message>
        <source>its &apos;%1&apos; is for serverless compute</source>
        <translation>sein &apos;%1&apos; gilt für Serverless Compute</translation>
    </message>
    <message>
        <source>the &apos;%1&apos; of its environment is for serverless compute</source>
        <translation>&apos;%1&apos; seiner Umgebung gilt für Serverless Compute</translation>
    </message>
    <message>
        <source>a cluster cannot install its dependency &apos;%1&apos;</source>
        <translation>ein Cluster kann seine Abhängigkeit &apos;%1&apos; nicht installieren</translation>
    </message>
    <message>
        <source>The task &apos;%1&apos; cannot run on an existing cluster: %2.</source>
        <translation>Der Task &apos;%1&apos; kann nicht auf einem vorhandenen Cluster laufen: %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not deployed for the target &apos;%2&apos;.</source>
        <translation>&apos;%1&apos; ist für das Target &apos;%2&apos; nicht deployt.</translation>
    </message>
    <message>
        <source>%1 in the workspace is damaged.</source>
        <translation>%1 im Workspace ist beschädigt.</translation>
    </message>
    <message>
        <source>%1 holds a deployment of the bundle &apos;%2&apos; for the target &apos;%3&apos;, not of &apos;%4&apos; for &apos;%5&apos;.</source>
        <translation>%1 enthält ein Deployment des Bundles &apos;%2&apos; für das Target &apos;%3&apos;, nicht von &apos;%4&apos; für &apos;%5&apos;.</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 und %2 weitere</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is deployed, but no longer in the bundle.</source>
        <translation>&apos;%1&apos; ist deployt, aber nicht mehr im Bundle.</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; is deployed with other settings, and runs with those: %3.</source>
        <translation>%1: &apos;%2&apos; ist mit anderen Einstellungen deployt und läuft mit diesen: %3.</translation>
    </message>
    <message>
        <source>These local files differ from the deployed ones, which the run uses: %1.</source>
        <translation>Diese lokalen Dateien weichen von den deployten ab, die der Lauf nutzt: %1.</translation>
    </message>
    <message>
        <source>These local files are newer than the deployed ones, which the run uses: %1.</source>
        <translation>Diese lokalen Dateien sind neuer als die deployten, die der Lauf nutzt: %1.</translation>
    </message>
    <message>
        <source>These local libraries are newer than the deployed ones, which the run uses: %1.</source>
        <translation>Diese lokalen Bibliotheken sind neuer als die deployten, die der Lauf nutzt: %1.</translation>
    </message>
    <message>
        <source>These local files are not deployed: %1.</source>
        <translation>Diese lokalen Dateien sind nicht deployt: %1.</translation>
    </message>
    <message>
        <source>These deployed files are no longer in the bundle: %1.</source>
        <translation>Diese deployten Dateien sind nicht mehr im Bundle: %1.</translation>
    </message>
    <message>
        <source>The deploy was made from the commit %1, and this folder is at %2.</source>
        <translation>Das Deployment stammt vom Commit %1, dieser Ordner steht auf %2.</translation>
    </message>
    <message>
        <source>The local files could not be compared with the deployed ones. %1</source>
        <translation>Die lokalen Dateien konnten nicht mit den deployten verglichen werden. %1</translation>
    </message>
    <message>
        <source>Name the table &apos;%1&apos; in full, as catalog.schema.table.</source>
        <translation>Geben Sie die Tabelle &apos;%1&apos; vollständig an, als catalog.schema.table.</translation>
    </message>
    <message>
        <source>The column &apos;%1&apos; of type %2 has map keys that a fixture cannot hold. Pull a view without it.</source>
        <translation>Die Spalte &apos;%1&apos; vom Typ %2 hat Map-Schlüssel, die ein Fixture nicht aufnehmen kann. Holen Sie eine View ohne sie.</translation>
    </message>
    <message>
        <source>There is no bundle to save the fixture in.</source>
        <translation>Es gibt kein Bundle, in dem das Fixture gespeichert werden kann.</translation>
    </message>
    <message>
        <source>A fixture has 1 to %1 rows, not %2.</source>
        <translation>Ein Fixture hat 1 bis %1 Zeilen, nicht %2.</translation>
    </message>
    <message>
        <source>%1 is a link. Remove it, and pull again.</source>
        <translation>%1 ist ein Link. Entfernen Sie ihn und holen Sie die Tabelle erneut.</translation>
    </message>
    <message>
        <source>Git tracks %1, so it would not ignore the rows. Use `git rm --cached`.</source>
        <translation>Git verfolgt %1 und würde die Zeilen daher nicht ignorieren. Verwenden Sie `git rm --cached`.</translation>
    </message>
    <message>
        <source>A deploy would upload the rows, since sync.include matches %1. Add .flowbench to sync.exclude.</source>
        <translation>Ein Deployment würde die Zeilen hochladen, da sync.include auf %1 passt. Nehmen Sie .flowbench in sync.exclude auf.</translation>
    </message>
    <message>
        <source>%1 has no table %2.</source>
        <translation>%1 hat keine Tabelle %2.</translation>
    </message>
    <message>
        <source>The deployment does not tell what %1 stands for.</source>
        <translation>Aus dem Deployment geht nicht hervor, wofür %1 steht.</translation>
    </message>
    <message>
        <source>A deploy does not get the scenario&apos;s variables. %1</source>
        <translation>Ein Deployment erhält die Variablen des Szenarios nicht. %1</translation>
    </message>
    <message>
        <source>The deployed &apos;%1&apos; cannot be read. %2</source>
        <translation>Das deployte &apos;%1&apos; kann nicht gelesen werden. %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not deployed for the target &apos;%2&apos; at %3, as %4.</source>
        <translation>&apos;%1&apos; ist für das Target &apos;%2&apos; unter %3 als %4 nicht deployt.</translation>
    </message>
    <message>
        <source>The variables cannot be applied to &apos;%1&apos;, since its deployed libraries do not line up with %2. Deploy it first.</source>
        <translation>Die Variablen lassen sich nicht auf &apos;%1&apos; anwenden, da die deployten Bibliotheken nicht zu %2 passen. Deployen Sie zuerst.</translation>
    </message>
    <message>
        <source>The workspace does not list that user&apos;s groups.</source>
        <translation>Der Workspace listet die Gruppen dieses Benutzers nicht auf.</translation>
    </message>
    <message>
        <source>Only a workspace admin may name another user.</source>
        <translation>Nur ein Workspace-Admin darf einen anderen Benutzer nennen.</translation>
    </message>
    <message>
        <source>That user is not listed as a member, and so needs the group&apos;s Assume permission.</source>
        <translation>Dieser Benutzer ist nicht als Mitglied aufgeführt und braucht daher die Berechtigung Assume der Gruppe.</translation>
    </message>
    <message>
        <source>The workspace has no active service principal with that application id.</source>
        <translation>Der Workspace hat keinen aktiven Service Principal mit dieser Anwendungs-ID.</translation>
    </message>
    <message>
        <source>That needs the Service Principal User role on it, even for an admin.</source>
        <translation>Dazu ist die Rolle Service Principal User für ihn nötig, auch für Admins.</translation>
    </message>
    <message>
        <source>Neither that user nor a group that the workspace lists for that user has the Service Principal User role on it.</source>
        <translation>Weder dieser Benutzer noch eine Gruppe, die der Workspace für ihn aufführt, hat dafür die Rolle Service Principal User.</translation>
    </message>
    <message>
        <source>The workspace does not name its account.</source>
        <translation>Der Workspace nennt sein Konto nicht.</translation>
    </message>
    <message>
        <source>Whether %1 may use run_as &apos;%2&apos; could not be told beforehand. %3</source>
        <translation>Ob %1 run_as &apos;%2&apos; verwenden darf, ließ sich vorab nicht feststellen. %3</translation>
    </message>
    <message>
        <source>%1 may not use run_as &apos;%2&apos;. %3</source>
        <translation>%1 darf run_as &apos;%2&apos; nicht verwenden. %3</translation>
    </message>
    <message>
        <source>&apos;%1&apos; of the bundle, which only a deploy can apply</source>
        <translation>&apos;%1&apos; des Bundles, was nur ein Deployment anwenden kann</translation>
    </message>
    <message>
        <source>%1 stays as it is deployed, whatever the scenario&apos;s variables (%2) say.</source>
        <translation>%1 bleibt wie deployt, unabhängig von den Variablen des Szenarios (%2).</translation>
    </message>
    <message>
        <source>%1, which this run uses as it is deployed</source>
        <translation>%1, das dieser Lauf wie deployt verwendet</translation>
    </message>
    <message>
        <source>the local libraries of %1, which only a deploy uploads</source>
        <translation>die lokalen Bibliotheken von %1, die nur ein Deployment hochlädt</translation>
    </message>
    <message>
        <source>The scenario&apos;s variables (%1) change %2. A scenario never changes what is deployed, so set that value in a target or with --var.</source>
        <translation>Die Variablen des Szenarios (%1) ändern %2. Ein Szenario ändert nie, was deployt ist; setzen Sie den Wert daher in einem Target oder mit --var.</translation>
    </message>
    <message>
        <source>Flowbench cannot read the type &apos;%1&apos;.</source>
        <translation>Flowbench kann den Typ &apos;%1&apos; nicht lesen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a table&apos;s name. Write it as catalog.schema.table.</source>
        <translation>&apos;%1&apos; ist kein Tabellenname. Schreiben Sie ihn als catalog.schema.table.</translation>
    </message>
    <message>
        <source>The statement ended %1.</source>
        <translation>Die Anweisung endete mit %1.</translation>
    </message>
    <message>
        <source>The workspace has no SQL warehouse that you can see. Name one with --warehouse.</source>
        <translation>Der Workspace hat kein für Sie sichtbares SQL-Warehouse. Geben Sie eines mit --warehouse an.</translation>
    </message>
    <message>
        <source>The workspace gave only a part of the statement&apos;s result.</source>
        <translation>Der Workspace hat nur einen Teil des Ergebnisses der Anweisung geliefert.</translation>
    </message>
    <message>
        <source>The workspace gave no count of the rows of %1.</source>
        <translation>Der Workspace hat keine Zeilenzahl für %1 geliefert.</translation>
    </message>
    <message>
        <source>The SQL warehouse %1 cannot be used. %2</source>
        <translation>Das SQL-Warehouse %1 ist nicht verwendbar. %2</translation>
    </message>
    <message>
        <source>The target names the profile &apos;%1&apos;, which is not set up here, so it cannot be told whether %2 is its workspace. Add that profile, or give the target a workspace.host.</source>
        <translation>Das Target nennt das Profil &apos;%1&apos;, das hier nicht eingerichtet ist; daher ist unklar, ob %2 sein Workspace ist. Legen Sie das Profil an oder geben Sie dem Target einen workspace.host.</translation>
    </message>
    <message>
        <source>The variable &apos;%1&apos; cannot be looked up. %2</source>
        <translation>Die Variable &apos;%1&apos; kann nicht nachgeschlagen werden. %2</translation>
    </message>
    <message>
        <source>A lookup names exactly one kind of thing.</source>
        <translation>Ein Lookup nennt genau eine Art von Objekt.</translation>
    </message>
    <message>
        <source>The workspace shows no %1 named &apos;%2&apos;.</source>
        <translation>Der Workspace zeigt kein Objekt vom Typ %1 namens &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>More than one %1 is named &apos;%2&apos;: %3.</source>
        <translation>Mehrere Objekte vom Typ %1 heißen &apos;%2&apos;: %3.</translation>
    </message>
    <message>
        <source>Python and SQL (%1)</source>
        <translation>Python und SQL (%1)</translation>
    </message>
    <message>
        <source>The teardown changes or removes it.</source>
        <translation>Der Teardown ändert oder entfernt es.</translation>
    </message>
    <message>
        <source>The teardown runs this, and Flowbench cannot tell what it changes.</source>
        <translation>Der Teardown führt dies aus, und Flowbench kann nicht erkennen, was es ändert.</translation>
    </message>
    <message>
        <source>This real table may be read or written.</source>
        <translation>Diese echte Tabelle wird vielleicht gelesen oder geschrieben.</translation>
    </message>
    <message>
        <source>Any table of this real schema may be read or written.</source>
        <translation>Jede Tabelle dieses echten Schemas kann gelesen oder geschrieben werden.</translation>
    </message>
    <message>
        <source>Real files here may be read or written.</source>
        <translation>Echte Dateien werden hier vielleicht gelesen oder geschrieben.</translation>
    </message>
    <message>
        <source>The copy of the pipeline &apos;%1&apos; publishes to the scratch schema, but what comes after it still names %2, and would read stale tables there. Name ${scratch} instead, or set pipelines: deployed.</source>
        <translation>Die Kopie der Pipeline &apos;%1&apos; veröffentlicht ins Scratch-Schema, aber was danach kommt, nennt noch %2 und würde dort veraltete Tabellen lesen. Nennen Sie stattdessen ${scratch} oder setzen Sie pipelines: deployed.</translation>
    </message>
    <message>
        <source>This job is not the bundle&apos;s. It runs as it is, with its notifications, and its code was not read.</source>
        <translation>Dieser Job gehört nicht zum Bundle. Er läuft unverändert, samt Benachrichtigungen, und sein Code wurde nicht gelesen.</translation>
    </message>
    <message>
        <source>The deployed job runs, with its notifications.</source>
        <translation>Der deployte Job läuft, samt Benachrichtigungen.</translation>
    </message>
    <message>
        <source>The deployed pipeline empties its real tables, and fills them again.</source>
        <translation>Die deployte Pipeline leert ihre echten Tabellen und füllt sie neu.</translation>
    </message>
    <message>
        <source>The deployed pipeline updates its real tables.</source>
        <translation>Die deployte Pipeline aktualisiert ihre echten Tabellen.</translation>
    </message>
    <message>
        <source>The real alert is evaluated, and its state may change.</source>
        <translation>Der echte Alert wird ausgewertet, und sein Zustand kann sich ändern.</translation>
    </message>
    <message>
        <source>The real dashboard is refreshed.</source>
        <translation>Das echte Dashboard wird aktualisiert.</translation>
    </message>
    <message>
        <source>The workspace&apos;s saved query runs, and its text was not read.</source>
        <translation>Die gespeicherte Abfrage des Workspace läuft, und ihr Text wurde nicht gelesen.</translation>
    </message>
    <message>
        <source>The deployed alert is evaluated. Its state may change, and its own subscribers may be told.</source>
        <translation>Der deployte Alert wird ausgewertet. Sein Zustand kann sich ändern, und seine Abonnenten werden vielleicht benachrichtigt.</translation>
    </message>
    <message>
        <source>The real Power BI model is published, and may be refreshed.</source>
        <translation>Das echte Power-BI-Modell wird veröffentlicht und vielleicht aktualisiert.</translation>
    </message>
    <message>
        <source>This %1 task really runs, and Flowbench cannot tell what it does.</source>
        <translation>Dieser Task vom Typ %1 läuft wirklich, und Flowbench kann nicht erkennen, was er tut.</translation>
    </message>
    <message>
        <source>notifications</source>
        <translation>Benachrichtigungen</translation>
    </message>
    <message>
        <source>The copies send their mail, webhooks and subscriptions to real people.</source>
        <translation>Die Kopien senden ihre Mails, Webhooks und Abonnements an echte Personen.</translation>
    </message>
    <message>
        <source>This code runs, and could not be read here, so what it touches is not listed.</source>
        <translation>Dieser Code läuft und konnte hier nicht gelesen werden; worauf er zugreift, ist daher nicht aufgeführt.</translation>
    </message>
    <message>
        <source>With &apos;patch.%1&apos; the copy would start by itself on Databricks. Leave it out; &apos;trigger&apos; gives values to the job&apos;s references.</source>
        <translation>Mit &apos;patch.%1&apos; würde die Kopie auf Databricks von selbst starten. Lassen Sie es weg; &apos;trigger&apos; gibt den Referenzen des Jobs Werte.</translation>
    </message>
    <message>
        <source>The pipeline &apos;%1&apos; is in the Hive metastore, so a copy of it cannot publish to ${scratch}. Give it a catalog, stub its task, or set pipelines: deployed.</source>
        <translation>Die Pipeline &apos;%1&apos; liegt im Hive Metastore, daher kann ihre Kopie nicht nach ${scratch} veröffentlichen. Geben Sie ihr einen Katalog, ersetzen Sie ihren Task durch einen Stub oder setzen Sie pipelines: deployed.</translation>
    </message>
    <message>
        <source>&apos;schema&apos; would have the copies of pipelines publish to &apos;%1&apos;. On Databricks they go only to the run&apos;s own schema: write schema: ${scratch}</source>
        <translation>Mit &apos;schema&apos; würden die Kopien von Pipelines nach &apos;%1&apos; veröffentlichen. Auf Databricks schreiben sie nur ins eigene Schema des Laufs: Schreiben Sie schema: ${scratch}</translation>
    </message>
    <message>
        <source>&apos;%1&apos; would create &apos;%2&apos;, and on Databricks nothing is seeded outside the run&apos;s own schema. Write %3</source>
        <translation>&apos;%1&apos; würde &apos;%2&apos; erstellen, doch auf Databricks wird nichts außerhalb des eigenen Schemas des Laufs angelegt. Schreiben Sie %3</translation>
    </message>
    <message>
        <source>&apos;%1&apos; would change &apos;%2&apos;, and on Databricks nothing is seeded outside the run&apos;s own schema. Write the name as ${scratch}.NAME</source>
        <translation>&apos;%1&apos; würde &apos;%2&apos; ändern, doch auf Databricks wird nichts außerhalb des eigenen Schemas des Laufs angelegt. Schreiben Sie den Namen als ${scratch}.NAME</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has %2, which may change something outside the run&apos;s own schema on Databricks. Use plain statements on ${scratch}, or a job under given.jobs.</source>
        <translation>&apos;%1&apos; enthält %2, was auf Databricks etwas außerhalb des eigenen Schemas des Laufs ändern kann. Verwenden Sie einfache Anweisungen auf ${scratch} oder einen Job unter given.jobs.</translation>
    </message>
    <message>
        <source>Stub the tasks that read them, or leave it out and use the workspace&apos;s own.</source>
        <translation>Ersetzen Sie die lesenden Tasks durch Stubs, oder lassen Sie es weg und nutzen Sie die des Workspace.</translation>
    </message>
    <message>
        <source>Make the alert a resource of the bundle, or stub its task.</source>
        <translation>Machen Sie den Alert zu einer Ressource des Bundles oder ersetzen Sie seinen Task durch einen Stub.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; would run the workspace&apos;s saved query &apos;%2&apos; on Databricks, not the given one. Only with saved_queries: inline, and in the scenario&apos;s own job, does the given text run there.</source>
        <translation>Task &apos;%1&apos; würde auf Databricks die gespeicherte Abfrage &apos;%2&apos; des Workspace ausführen, nicht die vorgegebene. Der vorgegebene Text läuft dort nur mit saved_queries: inline und im eigenen Job des Szenarios.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is for local runs: on Databricks a task starts the update, and cannot ask only for that. Leave it out, and the copy writes to ${scratch}.</source>
        <translation>&apos;%1&apos; gilt für lokale Läufe: Auf Databricks startet ein Task das Update und kann nicht nur das anfordern. Lassen Sie es weg, dann schreibt die Kopie nach ${scratch}.</translation>
    </message>
    <message>
        <source>Set %1: %2.</source>
        <translation>%1: %2 setzen.</translation>
    </message>
    <message>
        <source>Remove %1.</source>
        <translation>%1 entfernen.</translation>
    </message>
    <message>
        <source>Remove &apos;%1&apos; from %2.</source>
        <translation>&apos;%1&apos; aus %2 entfernen.</translation>
    </message>
    <message>
        <source>Name ${scratch} in %1.</source>
        <translation>${scratch} in %1 angeben.</translation>
    </message>
    <message>
        <source>Disable %1.</source>
        <translation>%1 deaktivieren.</translation>
    </message>
    <message>
        <source>Stub %1.</source>
        <translation>%1 durch Stub ersetzen.</translation>
    </message>
    <message>
        <source>A deploy does not get the scenario&apos;s variables.</source>
        <translation>Ein Deployment erhält die Variablen des Szenarios nicht.</translation>
    </message>
    <message>
        <source>It is named at %1.</source>
        <translation>Genannt bei %1.</translation>
    </message>
    <message>
        <source>only a sandbox supplies what is missing</source>
        <translation>nur eine Sandbox ergänzt Fehlendes</translation>
    </message>
    <message>
        <source>it is the host there</source>
        <translation>dort ist es der Host</translation>
    </message>
    <message>
        <source>only the scenario&apos;s own run has these</source>
        <translation>nur der eigene Lauf des Szenarios hat diese</translation>
    </message>
    <message>
        <source>Expect them at the top.</source>
        <translation>Erwarten Sie sie auf oberster Ebene.</translation>
    </message>
    <message>
        <source>only the tables that expect names are looked at</source>
        <translation>nur die in expect genannten Tabellen werden betrachtet</translation>
    </message>
    <message>
        <source>Name each table as a key of expect.tables.</source>
        <translation>Nennen Sie jede Tabelle als Schlüssel von expect.tables.</translation>
    </message>
    <message>
        <source>it does not tell a task&apos;s statements, or what they read and wrote</source>
        <translation>es nennt weder die Anweisungen eines Tasks noch, was sie gelesen und geschrieben haben</translation>
    </message>
    <message>
        <source>Assert on the events of jobs and tasks, and on the data under queries.</source>
        <translation>Prüfen Sie die Ereignisse von Jobs und Tasks sowie die Daten unter queries.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be checked on Databricks: %2.</source>
        <translation>&apos;%1&apos; lässt sich auf Databricks nicht prüfen: %2.</translation>
    </message>
    <message>
        <source>Move it to a scenario for local runs.</source>
        <translation>Verschieben Sie es in ein Szenario für lokale Läufe.</translation>
    </message>
    <message>
        <source>Name it under expect.tables too.</source>
        <translation>Nennen Sie sie auch unter expect.tables.</translation>
    </message>
    <message>
        <source>Check the data under expect.tables or queries.</source>
        <translation>Prüfen Sie die Daten unter expect.tables oder queries.</translation>
    </message>
    <message>
        <source>it really runs every task that is no stub</source>
        <translation>es führt jeden Task, der kein Stub ist, wirklich aus</translation>
    </message>
    <message>
        <source>it does not tell a loop&apos;s items, nor a child job&apos;s task values</source>
        <translation>es nennt weder die Elemente einer Schleife noch die Task-Werte eines Unterjobs</translation>
    </message>
    <message>
        <source>Expect the iteration&apos;s parameters.</source>
        <translation>Erwarten Sie die Parameter der Iteration.</translation>
    </message>
    <message>
        <source>it gives the logs only of notebooks, scripts, wheels, JARs and dbt</source>
        <translation>es liefert Logs nur für Notebooks, Skripte, Wheels, JARs und dbt</translation>
    </message>
    <message>
        <source>Expect the task&apos;s state, or its own results.</source>
        <translation>Erwarten Sie den Zustand des Tasks oder seine eigenen Ergebnisse.</translation>
    </message>
    <message>
        <source>it gives no error for an alert</source>
        <translation>es liefert für einen Alert keinen Fehler</translation>
    </message>
    <message>
        <source>Expect alert_state: ERROR.</source>
        <translation>Erwarten Sie alert_state: ERROR.</translation>
    </message>
    <message>
        <source>a pipeline&apos;s events hold no trace</source>
        <translation>die Ereignisse einer Pipeline enthalten keinen Trace</translation>
    </message>
    <message>
        <source>Expect the error&apos;s type and message.</source>
        <translation>Erwarten Sie Typ und Meldung des Fehlers.</translation>
    </message>
    <message>
        <source>it gives an error only as text</source>
        <translation>es liefert einen Fehler nur als Text</translation>
    </message>
    <message>
        <source>Expect the error&apos;s type, message or trace.</source>
        <translation>Erwarten Sie Typ, Meldung oder Trace des Fehlers.</translation>
    </message>
    <message>
        <source>the form of what a cell displayed is not known</source>
        <translation>die Form dessen, was eine Zelle angezeigt hat, ist unbekannt</translation>
    </message>
    <message>
        <source>Ask for the rows under queries.</source>
        <translation>Fragen Sie die Zeilen unter queries ab.</translation>
    </message>
    <message>
        <source>a cell has no place in a file there</source>
        <translation>eine Zelle hat dort keine Position in einer Datei</translation>
    </message>
    <message>
        <source>Expect its source or title.</source>
        <translation>Erwarten Sie ihren Quelltext oder Titel.</translation>
    </message>
    <message>
        <source>only a later task of the same job can read a task value, and none of a loop&apos;s body</source>
        <translation>nur ein späterer Task desselben Jobs kann einen Task-Wert lesen, und keinen aus einem Schleifenrumpf</translation>
    </message>
    <message>
        <source>Expect a notebook&apos;s output instead.</source>
        <translation>Erwarten Sie stattdessen die Ausgabe eines Notebooks.</translation>
    </message>
    <message>
        <source>task values can be read only by their keys</source>
        <translation>Task-Werte lassen sich nur über ihre Schlüssel lesen</translation>
    </message>
    <message>
        <source>Name each value.</source>
        <translation>Nennen Sie jeden Wert.</translation>
    </message>
    <message>
        <source>it gives rows only for a SQL file</source>
        <translation>es liefert Zeilen nur für eine SQL-Datei</translation>
    </message>
    <message>
        <source>With saved_queries: inline, a saved query of the scenario&apos;s own job runs as one.</source>
        <translation>Mit saved_queries: inline läuft eine gespeicherte Abfrage im eigenen Job des Szenarios als solche.</translation>
    </message>
    <message>
        <source>it gives a type without its precision</source>
        <translation>es liefert einen Typ ohne seine Genauigkeit</translation>
    </message>
    <message>
        <source>Write {$contains: decimal}.</source>
        <translation>Schreiben Sie {$contains: decimal}.</translation>
    </message>
    <message>
        <source>its events do not say where the code is</source>
        <translation>seine Ereignisse nennen nicht, wo der Code liegt</translation>
    </message>
    <message>
        <source>%1 has no run %2.</source>
        <translation>%1 hat keinen Lauf %2.</translation>
    </message>
    <message>
        <source>Its job could not be matched with the bundle. %1</source>
        <translation>Sein Job ließ sich dem Bundle nicht zuordnen. %1</translation>
    </message>
    <message>
        <source>This run was not kept. %1</source>
        <translation>Dieser Lauf wurde nicht aufbewahrt. %1</translation>
    </message>
    <message>
        <source>The job of &apos;%1&apos; was not deployed from the bundle &apos;%2&apos;, so no scenario can run it.</source>
        <translation>Der Job von &apos;%1&apos; wurde nicht aus dem Bundle &apos;%2&apos; deployt, daher kann ihn kein Szenario ausführen.</translation>
    </message>
    <message>
        <source>Like run %1</source>
        <translation>Wie Lauf %1</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the body of a loop. Name the loop.</source>
        <translation>&apos;%1&apos; ist ein Schleifenrumpf. Nennen Sie die Schleife.</translation>
    </message>
    <message>
        <source>The job, as the scenario runs it, has no task &apos;%1&apos;.</source>
        <translation>Der Job, wie ihn das Szenario ausführt, hat keinen Task &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The scenario does not run &apos;%1&apos;.</source>
        <translation>Das Szenario führt &apos;%1&apos; nicht aus.</translation>
    </message>
    <message>
        <source>The run %1 has no failed task to repair. Name the tasks to run again.</source>
        <translation>Der Lauf %1 hat keinen fehlgeschlagenen Task zum Reparieren. Nennen Sie die Tasks, die erneut laufen sollen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; was reused, although its code or settings may have changed since it ran.</source>
        <translation>&apos;%1&apos; wurde übernommen, obwohl sich Code oder Einstellungen seit seinem Lauf geändert haben können.</translation>
    </message>
    <message>
        <source>The kept run and the scenario do not both have a step %1.</source>
        <translation>Einen Schritt %1 gibt es nicht sowohl im aufbewahrten Lauf als auch im Szenario.</translation>
    </message>
    <message>
        <source>The earlier runs or their files have changed.</source>
        <translation>Die früheren Läufe oder ihre Dateien haben sich geändert.</translation>
    </message>
    <message>
        <source>a task that runs again</source>
        <translation>ein Task, der erneut läuft</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not deployed for the target &apos;%2&apos;. Run &apos;flowbench deploy&apos;, or leave out --no-deploy.</source>
        <translation>&apos;%1&apos; ist für das Target &apos;%2&apos; nicht deployt. Führen Sie &apos;flowbench deploy&apos; aus oder lassen Sie --no-deploy weg.</translation>
    </message>
    <message>
        <source>Fetching what %1 needs</source>
        <translation>Was %1 braucht, wird geladen</translation>
    </message>
    <message>
        <source>There is no file &apos;%1&apos;. A relative path starts at the scenario&apos;s folder.</source>
        <translation>Es gibt keine Datei &apos;%1&apos;. Ein relativer Pfad beginnt im Ordner des Szenarios.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is larger than the %2 MB that a table&apos;s file may be.</source>
        <translation>&apos;%1&apos; ist größer als die %2 MB, die eine Tabellendatei haben darf.</translation>
    </message>
    <message>
        <source>There is no file or folder &apos;%1&apos;. A relative path starts at the scenario&apos;s folder.</source>
        <translation>Es gibt keine Datei und keinen Ordner &apos;%1&apos;. Ein relativer Pfad beginnt im Ordner des Szenarios.</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>Zeilen</translation>
    </message>
    <message numerus="yes">
        <source>at most %n row(s)</source>
        <translation>
            <numerusform>höchstens %n Zeile</numerusform>
            <numerusform>höchstens %n Zeilen</numerusform>
        </translation>
    </message>
    <message>
        <source>more; aggregate them or add a LIMIT</source>
        <translation>mehr; aggregieren Sie sie oder ergänzen Sie ein LIMIT</translation>
    </message>
    <message>
        <source>Creating the given schemas and tables</source>
        <translation>Vorgegebene Schemas und Tabellen werden erstellt</translation>
    </message>
    <message>
        <source>The schemas could not be created. %1</source>
        <translation>Die Schemas konnten nicht erstellt werden. %1</translation>
    </message>
    <message>
        <source>its rows</source>
        <translation>ihren Zeilen</translation>
    </message>
    <message>
        <source>The table %1 could not be made from %2. %3</source>
        <translation>Die Tabelle %1 konnte nicht aus %2 erstellt werden. %3</translation>
    </message>
    <message>
        <source>Running the SQL of %1</source>
        <translation>SQL von %1 wird ausgeführt</translation>
    </message>
    <message>
        <source>The SQL failed. %1</source>
        <translation>Das SQL ist fehlgeschlagen. %1</translation>
    </message>
    <message>
        <source>Running the queries</source>
        <translation>Abfragen werden ausgeführt</translation>
    </message>
    <message>
        <source>Running the job %1</source>
        <translation>Job %1 wird ausgeführt</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; ended %2.</source>
        <translation>Der Job &apos;%1&apos; endete mit %2.</translation>
    </message>
    <message>
        <source>The saved query &apos;%1&apos; could not be read. %2</source>
        <translation>Die gespeicherte Abfrage &apos;%1&apos; konnte nicht gelesen werden. %2</translation>
    </message>
    <message>
        <source>Only the tasks of a local run can be debugged.</source>
        <translation>Nur die Tasks eines lokalen Laufs lassen sich debuggen.</translation>
    </message>
    <message>
        <source>Coverage can be measured only in local runs.</source>
        <translation>Die Abdeckung lässt sich nur in lokalen Läufen messen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a production target. To run on it, add --confirm-production.</source>
        <translation>&apos;%1&apos; ist ein Produktions-Target. Um darauf auszuführen, ergänzen Sie --confirm-production.</translation>
    </message>
    <message>
        <source>Secrets and alerts can be given only to a local run.</source>
        <translation>Secrets und Alerts lassen sich nur einem lokalen Lauf vorgeben.</translation>
    </message>
    <message>
        <source>%1 is outside the scratch schema, so nothing is put there.</source>
        <translation>%1 liegt außerhalb des Scratch-Schemas, daher wird dort nichts abgelegt.</translation>
    </message>
    <message>
        <source>The workspace did not say who is signed in.</source>
        <translation>Der Workspace hat nicht mitgeteilt, wer angemeldet ist.</translation>
    </message>
    <message>
        <source>The scenario needs a scratch schema, and the workspace has no default catalog in Unity Catalog. Name one with --catalog.</source>
        <translation>Das Szenario braucht ein Scratch-Schema, und der Workspace hat keinen Standardkatalog in Unity Catalog. Geben Sie einen mit --catalog an.</translation>
    </message>
    <message>
        <source>Creating the copy on %1</source>
        <translation>Kopie wird auf %1 erstellt</translation>
    </message>
    <message>
        <source>Reading the table %1</source>
        <translation>Tabelle %1 wird gelesen</translation>
    </message>
    <message>
        <source>Cleaning up</source>
        <translation>Aufräumen</translation>
    </message>
    <message>
        <source>%1 is not deployed in this workspace.</source>
        <translation>%1 ist in diesem Workspace nicht deployt.</translation>
    </message>
    <message>
        <source>The run was lost: %1</source>
        <translation>Der Lauf ging verloren: %1</translation>
    </message>
    <message>
        <source>the kept run does not have them all</source>
        <translation>der aufbewahrte Lauf enthält nicht alle</translation>
    </message>
    <message>
        <source>success</source>
        <translation>Erfolg</translation>
    </message>
    <message>
        <source>This run&apos;s data was not kept. %1</source>
        <translation>Die Daten dieses Laufs wurden nicht aufbewahrt. %1</translation>
    </message>
    <message>
        <source>The run&apos;s tables could not be read: %1</source>
        <translation>Die Tabellen des Laufs konnten nicht gelesen werden: %1</translation>
    </message>
    <message>
        <source>The keychain has no entry &apos;%1&apos;. Store it with: flowbench-keychain set %1</source>
        <translation>Der Schlüsselbund hat keinen Eintrag &apos;%1&apos;. Speichern Sie ihn mit: flowbench-keychain set %1</translation>
    </message>
    <message>
        <source>The history does not have the data of the run %1.</source>
        <translation>Der Verlauf enthält die Daten des Laufs %1 nicht.</translation>
    </message>
    <message>
        <source>The rows of %1 could not be compared. %2</source>
        <translation>Die Zeilen von %1 konnten nicht verglichen werden. %2</translation>
    </message>
    <message>
        <source>The task values of &apos;%1&apos; could not be read: %2</source>
        <translation>Die Task-Werte von &apos;%1&apos; konnten nicht gelesen werden: %2</translation>
    </message>
    <message>
        <source>task values</source>
        <translation>Task-Werte</translation>
    </message>
    <message>
        <source>Python could not read the files.</source>
        <translation>Python konnte die Dateien nicht lesen.</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; has no task &apos;%2&apos;.</source>
        <translation>Der Job &apos;%1&apos; hat keinen Task &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; could be a package or a path. For a file of the bundle, start it with ./</source>
        <translation>&apos;%1&apos; kann ein Paket oder ein Pfad sein. Beginnen Sie eine Datei des Bundles mit ./</translation>
    </message>
    <message>
        <source>The environment &apos;%1&apos; would have both a version and a base_environment. Set one of them to null.</source>
        <translation>Die Umgebung &apos;%1&apos; hätte sowohl eine Version als auch ein base_environment. Setzen Sie eines davon auf null.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has extras, which the cluster of task &apos;%2&apos; cannot install.</source>
        <translation>&apos;%1&apos; hat Extras, die der Cluster von Task &apos;%2&apos; nicht installieren kann.</translation>
    </message>
    <message>
        <source>The extra dependencies do not reach tasks without an environment or a cluster: %1.</source>
        <translation>Die zusätzlichen Abhängigkeiten erreichen keine Tasks ohne Umgebung oder Cluster: %1.</translation>
    </message>
    <message>
        <source>&apos;run_as&apos; takes one of user_name, service_principal_name and group_name.</source>
        <translation>&apos;run_as&apos; erwartet entweder user_name, service_principal_name oder group_name.</translation>
    </message>
    <message>
        <source>A permission names one of user_name, service_principal_name and group_name.</source>
        <translation>Eine Berechtigung nennt entweder user_name, service_principal_name oder group_name.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be %2.</source>
        <translation>&apos;%1&apos; muss Folgendes sein: %2.</translation>
    </message>
    <message>
        <source>The Jobs API has no field &apos;%1&apos; at this place.</source>
        <translation>Die Jobs API hat an dieser Stelle kein Feld &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The job has no &apos;%1&apos; under %2.</source>
        <translation>Der Job hat kein &apos;%1&apos; unter %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; changes the copy of a pipeline, and with pipelines: deployed there is none.</source>
        <translation>&apos;%1&apos; ändert die Kopie einer Pipeline, und mit pipelines: deployed gibt es keine.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is for pipelines, and this scenario runs none of the bundle&apos;s.</source>
        <translation>&apos;%1&apos; gilt für Pipelines, und dieses Szenario führt keine des Bundles aus.</translation>
    </message>
    <message>
        <source>Name &apos;%1&apos; as %2.</source>
        <translation>Geben Sie &apos;%1&apos; als %2 an.</translation>
    </message>
    <message>
        <source>The saved query &apos;%1&apos; needs its text.</source>
        <translation>Der gespeicherten Abfrage &apos;%1&apos; fehlt ihr Text.</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; has no %2 task for &apos;%3&apos; to act on.</source>
        <translation>Der Job &apos;%1&apos; hat keinen Task vom Typ %2, auf den &apos;%3&apos; wirken könnte.</translation>
    </message>
    <message>
        <source>A job&apos;s task cannot only validate its pipeline. Run that alone, with pipeline: KEY</source>
        <translation>Der Task eines Jobs kann seine Pipeline nicht nur validieren. Führen Sie sie allein aus, mit pipeline: KEY</translation>
    </message>
    <message>
        <source>Databricks refuses dbt_commands for a job that has parameters. Give each dbt task its commands under task_params instead.</source>
        <translation>Databricks lehnt dbt_commands für einen Job mit Parametern ab. Geben Sie stattdessen jedem dbt-Task seine Befehle unter task_params.</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; has no parameter &apos;%2&apos;.</source>
        <translation>Der Job &apos;%1&apos; hat keinen Parameter &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be selected, since disabling &apos;%2&apos; keeps it from running.</source>
        <translation>&apos;%1&apos; kann nicht ausgewählt werden, da er wegen des deaktivierten &apos;%2&apos; nicht läuft.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the body of a loop. Select the loop, or run the body once with task: JOB.LOOP.BODY</source>
        <translation>&apos;%1&apos; ist ein Schleifenrumpf. Wählen Sie die Schleife oder führen Sie den Rumpf einmal aus mit task: JOB.LOOP.BODY</translation>
    </message>
    <message>
        <source>The table &apos;%1&apos; needs either a file or rows, or a schema to be empty.</source>
        <translation>Die Tabelle &apos;%1&apos; braucht entweder eine Datei oder Zeilen, oder als leere Tabelle ein Schema.</translation>
    </message>
    <message>
        <source>Name the file or folder to copy to &apos;%1&apos;.</source>
        <translation>Nennen Sie die Datei oder den Ordner zum Kopieren nach &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The secret &apos;%1&apos; needs its text, or {env: NAME}, or {keychain: NAME}.</source>
        <translation>Das Secret &apos;%1&apos; braucht seinen Text, {env: NAME} oder {keychain: NAME}.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; would start another job. Disable or stub it, or set children to copy.</source>
        <translation>Task &apos;%1&apos; würde einen anderen Job starten. Deaktivieren Sie ihn, ersetzen Sie ihn durch einen Stub oder setzen Sie children auf copy.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; starts its job as it is deployed, not a copy.</source>
        <translation>Task &apos;%1&apos; startet seinen Job wie deployt, keine Kopie.</translation>
    </message>
    <message>
        <source>The bundle has no job &apos;%1&apos;.</source>
        <translation>Das Bundle hat keinen Job &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>No task can read the values of the loop body &apos;%1&apos;.</source>
        <translation>Kein Task kann die Werte des Schleifenrumpfs &apos;%1&apos; lesen.</translation>
    </message>
    <message>
        <source>The stub of &apos;%1&apos; always fails, and the task retries for ever. Set max_retries under task_overrides.</source>
        <translation>Der Stub von &apos;%1&apos; schlägt immer fehl, und der Task wird endlos wiederholt. Setzen Sie max_retries unter task_overrides.</translation>
    </message>
    <message>
        <source>A stub can supply it: stubs: {%1: %2}</source>
        <translation>Ein Stub kann es liefern: stubs: {%1: %2}</translation>
    </message>
    <message>
        <source>The condition &apos;%1&apos; has no code to stub; force it under force_conditions.</source>
        <translation>Die Bedingung &apos;%1&apos; hat keinen Code für einen Stub; erzwingen Sie sie unter force_conditions.</translation>
    </message>
    <message>
        <source>The task &apos;%1&apos; takes named parameters: give a map.</source>
        <translation>Der Task &apos;%1&apos; erwartet benannte Parameter: Geben Sie eine Map an.</translation>
    </message>
    <message>
        <source>The task &apos;%1&apos; takes positional arguments: give a list.</source>
        <translation>Der Task &apos;%1&apos; erwartet Positionsargumente: Geben Sie eine Liste an.</translation>
    </message>
    <message>
        <source>The inputs of &apos;%1&apos; must be a list of either plain values or maps, with no null and no nested list.</source>
        <translation>Die Eingaben von &apos;%1&apos; müssen eine Liste entweder einfacher Werte oder von Maps sein, ohne null und ohne verschachtelte Liste.</translation>
    </message>
    <message>
        <source>The inputs of &apos;%1&apos; have %2 characters as JSON; the limit is %3.</source>
        <translation>Die Eingaben von &apos;%1&apos; haben als JSON %2 Zeichen; das Limit ist %3.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the body of a loop; disable the loop instead.</source>
        <translation>&apos;%1&apos; ist ein Schleifenrumpf; deaktivieren Sie stattdessen die Schleife.</translation>
    </message>
    <message>
        <source>The condition &apos;%1&apos; has no timeout and no retries.</source>
        <translation>Die Bedingung &apos;%1&apos; hat weder Timeout noch Wiederholungen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be forced: only an if/else task outside a loop can.</source>
        <translation>&apos;%1&apos; lässt sich nicht erzwingen: Das geht nur bei einem If/else-Task außerhalb einer Schleife.</translation>
    </message>
    <message>
        <source>The task &apos;%1&apos; is not a loop.</source>
        <translation>Der Task &apos;%1&apos; ist keine Schleife.</translation>
    </message>
    <message>
        <source>A scenario has either &apos;job&apos; or &apos;task&apos;.</source>
        <translation>Ein Szenario hat entweder &apos;job&apos; oder &apos;task&apos;.</translation>
    </message>
    <message>
        <source>Name the task as JOB.TASK, or a loop&apos;s body as JOB.LOOP.BODY.</source>
        <translation>Geben Sie den Task als JOB.TASK an, einen Schleifenrumpf als JOB.LOOP.BODY.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not the body of &apos;%2&apos;.</source>
        <translation>&apos;%1&apos; ist nicht der Rumpf von &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>The task &apos;%1&apos; is disabled in the job.</source>
        <translation>Der Task &apos;%1&apos; ist im Job deaktiviert.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; does not run in a test of &apos;%2&apos; alone.</source>
        <translation>&apos;%1&apos; läuft nicht in einem Test von &apos;%2&apos; allein.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; reads its loop&apos;s item. Give one, as in input: VALUE</source>
        <translation>&apos;%1&apos; liest das Element seiner Schleife. Geben Sie eines an, etwa input: VALUE</translation>
    </message>
    <message>
        <source>&apos;input&apos; is the item for a loop&apos;s body, as in task: JOB.LOOP.BODY</source>
        <translation>&apos;input&apos; ist das Element für einen Schleifenrumpf, wie bei task: JOB.LOOP.BODY</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; does not read {{job.trigger.%2}}.</source>
        <translation>Der Job &apos;%1&apos; liest {{job.trigger.%2}} nicht.</translation>
    </message>
    <message>
        <source>&apos;backfill&apos; must be a date, such as 2026-01-31 or 2026-01-31T06:00:00.</source>
        <translation>&apos;backfill&apos; muss ein Datum sein, etwa 2026-01-31 oder 2026-01-31T06:00:00.</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; reads no {{backfill...}} value.</source>
        <translation>Der Job &apos;%1&apos; liest keinen {{backfill...}}-Wert.</translation>
    </message>
    <message>
        <source>{{%1}} has no value in a run that no trigger started. Set it in a scenario, as in trigger: {%2: &apos;%3&apos;}</source>
        <translation>{{%1}} hat in einem Lauf, den kein Trigger gestartet hat, keinen Wert. Setzen Sie ihn in einem Szenario, etwa trigger: {%2: &apos;%3&apos;}</translation>
    </message>
    <message>
        <source>{{%1}} has a value only in a backfill. Set one, as in backfill: 2026-01-31</source>
        <translation>{{%1}} hat nur in einem Backfill einen Wert. Setzen Sie einen, etwa backfill: 2026-01-31</translation>
    </message>
    <message>
        <source>The job has no parameter &apos;%1&apos;.</source>
        <translation>Der Job hat keinen Parameter &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The scenario has no query &apos;%1&apos;.</source>
        <translation>Das Szenario hat keine Abfrage &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>A run record has no field &apos;%1&apos; at this place.</source>
        <translation>Die Aufzeichnung eines Laufs hat an dieser Stelle kein Feld &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a state.</source>
        <translation>&apos;%1&apos; ist kein Zustand.</translation>
    </message>
    <message>
        <source>The job has no task &apos;%1&apos;.</source>
        <translation>Der Job hat keinen Task &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Name the table &apos;%1&apos; as catalog.schema.table.</source>
        <translation>Geben Sie die Tabelle &apos;%1&apos; als catalog.schema.table an.</translation>
    </message>
    <message>
        <source>No job, task or loop body is named &apos;%1&apos;.</source>
        <translation>Kein Job, Task oder Schleifenrumpf heißt &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>fehlt</translation>
    </message>
    <message>
        <source>other</source>
        <translation>weitere</translation>
    </message>
    <message>
        <source>unexpected</source>
        <translation>unerwartet</translation>
    </message>
    <message>
        <source>row</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>A count is a number, or a comparison such as &quot;&gt;=1&quot;.</source>
        <translation>Eine Anzahl ist eine Zahl oder ein Vergleich wie &quot;&gt;=1&quot;.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; matches no key that has a single template.</source>
        <translation>&apos;%1&apos; passt auf keinen Schlüssel mit genau einer Vorlage.</translation>
    </message>
    <message>
        <source>The value check &apos;%1&apos; lacks &apos;%2&apos;.</source>
        <translation>Der Wertprüfung &apos;%1&apos; fehlt &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>A file of lineage templates is a list, with at least one.</source>
        <translation>Eine Datei mit Lineage-Vorlagen ist eine Liste mit mindestens einem Eintrag.</translation>
    </message>
    <message>
        <source>A template needs job.name, and an eventType of START, COMPLETE, FAIL or ABORT.</source>
        <translation>Eine Vorlage braucht job.name und als eventType START, COMPLETE, FAIL oder ABORT.</translation>
    </message>
    <message>
        <source>The scenario has a template for %1 too.</source>
        <translation>Auch das Szenario hat eine Vorlage für %1.</translation>
    </message>
    <message>
        <source>events: %1</source>
        <translation>Ereignisse: %1</translation>
    </message>
    <message>
        <source>A scenario has only one of &apos;job&apos;, &apos;task&apos; and &apos;pipeline&apos;.</source>
        <translation>Ein Szenario hat nur eines von &apos;job&apos;, &apos;task&apos; und &apos;pipeline&apos;.</translation>
    </message>
    <message>
        <source>The bundle has no pipeline &apos;%1&apos;.</source>
        <translation>Das Bundle hat keine Pipeline &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be forced, since disabling &apos;%2&apos; keeps it from running.</source>
        <translation>&apos;%1&apos; lässt sich nicht erzwingen, da er wegen des deaktivierten &apos;%2&apos; nicht läuft.</translation>
    </message>
    <message>
        <source>Every task is disabled, so nothing is left to run.</source>
        <translation>Alle Tasks sind deaktiviert; es bleibt nichts auszuführen.</translation>
    </message>
    <message>
        <source>The task reads {{%1}}, but &apos;%2&apos; does not run in this test.</source>
        <translation>Der Task liest {{%1}}, aber &apos;%2&apos; läuft in diesem Test nicht.</translation>
    </message>
    <message>
        <source>Not the task under test.</source>
        <translation>Nicht der getestete Task.</translation>
    </message>
    <message>
        <source>$contains needs something to look for.</source>
        <translation>$contains braucht etwas, wonach es sucht.</translation>
    </message>
    <message>
        <source>$regex takes text. Put the pattern in quotes.</source>
        <translation>$regex erwartet Text. Setzen Sie das Muster in Anführungszeichen.</translation>
    </message>
    <message>
        <source>$count takes a number, or a comparison such as &quot;&gt;=1&quot;.</source>
        <translation>$count erwartet eine Zahl oder einen Vergleich wie &quot;&gt;=1&quot;.</translation>
    </message>
    <message>
        <source>$between takes two numbers, as in [low, high].</source>
        <translation>$between erwartet zwei Zahlen, in der Form [low, high].</translation>
    </message>
    <message>
        <source>%1 takes a list.</source>
        <translation>%1 erwartet eine Liste.</translation>
    </message>
    <message>
        <source>%1 takes the reason, as text.</source>
        <translation>%1 erwartet den Grund als Text.</translation>
    </message>
    <message>
        <source>$since takes a version of Flowbench, such as %1.</source>
        <translation>$since erwartet eine Flowbench-Version, etwa %1.</translation>
    </message>
    <message>
        <source>not checked before Flowbench %1</source>
        <translation>vor Flowbench %1 nicht geprüft</translation>
    </message>
    <message>
        <source>missing, which is allowed: %1</source>
        <translation>fehlt, was erlaubt ist: %1</translation>
    </message>
    <message>
        <source>which gives %1</source>
        <translation>ergibt %1</translation>
    </message>
    <message>
        <source>%1 in the folder&apos;s defaults</source>
        <translation>%1 in den Ordnervorgaben</translation>
    </message>
    <message>
        <source>%1 in the scenario</source>
        <translation>%1 im Szenario</translation>
    </message>
    <message>
        <source>patch in the scenario</source>
        <translation>patch im Szenario</translation>
    </message>
    <message>
        <source>the job parameter&apos;s default</source>
        <translation>Standardwert des Job-Parameters</translation>
    </message>
    <message>
        <source>the task</source>
        <translation>Task</translation>
    </message>
    <message>
        <source>without the part that varies</source>
        <translation>ohne den veränderlichen Teil</translation>
    </message>
    <message>
        <source>varies from run to run</source>
        <translation>ändert sich von Lauf zu Lauf</translation>
    </message>
    <message>
        <source>A scenario is a map of keys, such as &apos;job: NAME&apos;.</source>
        <translation>Ein Szenario ist eine Map von Schlüsseln, etwa &apos;job: NAME&apos;.</translation>
    </message>
    <message>
        <source>This file has format version %1, and this Flowbench reads version %2.</source>
        <translation>Diese Datei hat Formatversion %1, dieses Flowbench liest Version %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; belongs in a scenario, not in folder defaults.</source>
        <translation>&apos;%1&apos; gehört in ein Szenario, nicht in die Ordnervorgaben.</translation>
    </message>
    <message>
        <source>The scenario names no job: add &apos;job: NAME&apos;, or &apos;pipeline: NAME&apos;.</source>
        <translation>Das Szenario nennt keinen Job: Ergänzen Sie &apos;job: NAME&apos; oder &apos;pipeline: NAME&apos;.</translation>
    </message>
    <message>
        <source>Cannot read the scenario: %1</source>
        <translation>Das Szenario kann nicht gelesen werden: %1</translation>
    </message>
    <message>
        <source>There is no %1. There are ${scratch}, ${scratch.catalog} and ${scratch.schema}.</source>
        <translation>%1 gibt es nicht. Es gibt ${scratch}, ${scratch.catalog} und ${scratch.schema}.</translation>
    </message>
    <message>
        <source>a single value. Put it in quotes if it is text</source>
        <translation>ein einzelner Wert. Setzen Sie ihn in Anführungszeichen, wenn er Text ist</translation>
    </message>
    <message>
        <source>a whole number from %1 up</source>
        <translation>eine ganze Zahl ab %1</translation>
    </message>
    <message>
        <source>, or %1</source>
        <translation>, oder %1</translation>
    </message>
    <message>
        <source>a number of seconds, or a time such as 90s, 5m or 1h</source>
        <translation>eine Anzahl Sekunden oder eine Dauer wie 90s, 5m oder 1h</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>einer der Werte %1</translation>
    </message>
    <message>
        <source>a map of names to values</source>
        <translation>eine Map von Namen auf Werte</translation>
    </message>
    <message>
        <source>Unknown key &apos;%1&apos;.</source>
        <translation>Unbekannter Schlüssel &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>a key such as JOB.TASK.event.start</source>
        <translation>ein Schlüssel wie JOB.TASK.event.start</translation>
    </message>
    <message>
        <source>a template, such as {}</source>
        <translation>eine Vorlage, etwa {}</translation>
    </message>
    <message>
        <source>The key &apos;%1&apos; must end in .event.start, .event.complete, .event.fail or .event.abort.</source>
        <translation>Der Schlüssel &apos;%1&apos; muss auf .event.start, .event.complete, .event.fail oder .event.abort enden.</translation>
    </message>
    <message>
        <source>a map or a list</source>
        <translation>eine Map oder eine Liste</translation>
    </message>
    <message>
        <source>The environment variable %1 is not set, and env_var has no default.</source>
        <translation>Die Umgebungsvariable %1 ist nicht gesetzt, und env_var hat keinen Standardwert.</translation>
    </message>
    <message>
        <source>%1 compares numbers, not %2 and %3.</source>
        <translation>%1 vergleicht Zahlen, nicht %2 und %3.</translation>
    </message>
    <message>
        <source>There is no &apos;%1&apos; at that place.</source>
        <translation>An dieser Stelle gibt es kein &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>An expression can have at most %1 parts.</source>
        <translation>Ein Ausdruck darf höchstens %1 Teile haben.</translation>
    </message>
    <message>
        <source>The expression does not end with }}.</source>
        <translation>Der Ausdruck endet nicht mit }}.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is unknown here. To mean the braces as text, put them between {% raw %} and {% endraw %}.</source>
        <translation>&apos;%1&apos; ist hier unbekannt. Sollen die Klammern Text sein, setzen Sie sie zwischen {% raw %} und {% endraw %}.</translation>
    </message>
    <message>
        <source>There is no function &apos;%1&apos;.</source>
        <translation>Es gibt keine Funktion &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>%1 cannot take %2 arguments.</source>
        <translation>%1 nimmt nicht %2 Argumente an.</translation>
    </message>
    <message>
        <source>The only block is {% raw %}, up to {% endraw %}.</source>
        <translation>Der einzige Block ist {% raw %} bis {% endraw %}.</translation>
    </message>
    <message>
        <source>it is not of format version %1</source>
        <translation>er hat nicht die Formatversion %1</translation>
    </message>
    <message>
        <source>&apos;%1&apos; leads outside its folder</source>
        <translation>&apos;%1&apos; führt aus seinem Ordner hinaus</translation>
    </message>
    <message>
        <source>Snapshot %1 of the run cannot be read: %2.</source>
        <translation>Snapshot %1 des Laufs kann nicht gelesen werden: %2.</translation>
    </message>
    <message>
        <source>%1 held a secret, so it was not kept.</source>
        <translation>%1 enthielt ein Secret und wurde daher nicht aufbewahrt.</translation>
    </message>
    <message>
        <source>Click a line&apos;s number to stop there in the next run.</source>
        <translation>Klicken Sie auf eine Zeilennummer, um im nächsten Lauf dort anzuhalten.</translation>
    </message>
    <message>
        <source>the job</source>
        <translation>der Job</translation>
    </message>
    <message>
        <source>task %1</source>
        <translation>Task %1</translation>
    </message>
    <message>
        <source># Cell %1</source>
        <translation># Zelle %1</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is too large to show.</source>
        <translation>&apos;%1&apos; ist zu groß zum Anzeigen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; was not kept with this run.</source>
        <translation>&apos;%1&apos; wurde nicht mit diesem Lauf aufbewahrt.</translation>
    </message>
    <message>
        <source>Bar chart</source>
        <translation>Balkendiagramm</translation>
    </message>
    <message>
        <source>%1 exists. Replace it?</source>
        <translation>%1 existiert. Ersetzen?</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Kopie</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>Pending</source>
        <translation>Ausstehend</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>Succeeded</source>
        <translation>Erfolgreich</translation>
    </message>
    <message>
        <source>Succeeded with failures</source>
        <translation>Erfolgreich mit Fehlern</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Gescheitert</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>Timeout</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>Abgebrochen</translation>
    </message>
    <message>
        <source>Excluded</source>
        <translation>Ausgeschlossen</translation>
    </message>
    <message>
        <source>Upstream failed</source>
        <translation>Vorgängerfehler</translation>
    </message>
    <message>
        <source>Upstream cancelled</source>
        <translation>Vorgängerabbruch</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>Deaktiviert</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>Übersprungen</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>Unbekannt</translation>
    </message>
    <message>
        <source>Notebook</source>
        <translation>Notebook</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>Skript</translation>
    </message>
    <message>
        <source>Wheel</source>
        <translation>Wheel</translation>
    </message>
    <message>
        <source>JAR</source>
        <translation>JAR</translation>
    </message>
    <message>
        <source>Spark submit</source>
        <translation>Spark Submit</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>dbt</source>
        <translation>dbt</translation>
    </message>
    <message>
        <source>If/else</source>
        <translation>If/else</translation>
    </message>
    <message>
        <source>For each</source>
        <translation>For each</translation>
    </message>
    <message>
        <source>Run job</source>
        <translation>Job-Aufruf</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>Pipeline</translation>
    </message>
    <message>
        <source>Alert</source>
        <translation>Alert</translation>
    </message>
    <message>
        <source>Dashboard</source>
        <translation>Dashboard</translation>
    </message>
    <message>
        <source>Power BI</source>
        <translation>Power BI</translation>
    </message>
    <message>
        <source>No type</source>
        <translation>Kein Typ</translation>
    </message>
    <message>
        <source>Info</source>
        <translation>Info</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>Bestanden</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Warnung</translation>
    </message>
    <message>
        <source>if one succeeded</source>
        <translation>wenn einer gelang</translation>
    </message>
    <message>
        <source>if none failed</source>
        <translation>wenn keiner scheiterte</translation>
    </message>
    <message>
        <source>if all done</source>
        <translation>wenn alle fertig</translation>
    </message>
    <message>
        <source>if one failed</source>
        <translation>wenn einer scheiterte</translation>
    </message>
    <message>
        <source>if all failed</source>
        <translation>wenn alle scheiterten</translation>
    </message>
    <message>
        <source>if all succeeded</source>
        <translation>wenn alle gelangen</translation>
    </message>
    <message>
        <source>Local</source>
        <translation>Lokal</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1 min %2 s</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>Entfernt</translation>
    </message>
    <message>
        <source>To remove</source>
        <translation>Zu entfernen</translation>
    </message>
    <message>
        <source>Not removed</source>
        <translation>Nicht entfernt</translation>
    </message>
    <message>
        <source>Stays</source>
        <translation>Bleibt</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>Daten</translation>
    </message>
    <message>
        <source>Deployed job</source>
        <translation>Deployter Job</translation>
    </message>
    <message>
        <source>Stale read</source>
        <translation>Veraltete Daten</translation>
    </message>
    <message>
        <source>Expect a result</source>
        <translation>Ergebnis erwarten</translation>
    </message>
    <message>
        <source>Left out: %1. A scenario reads a name that starts with $ as an operator.</source>
        <translation>Ausgelassen: %1. Ein Szenario liest einen Namen, der mit $ beginnt, als Operator.</translation>
    </message>
    <message>
        <source>The run has nothing here that a scenario can expect.</source>
        <translation>Der Lauf hat hier nichts, was ein Szenario erwarten kann.</translation>
    </message>
    <message>
        <source>Another client started this run, so it has no scenario.</source>
        <translation>Ein anderer Client hat diesen Lauf gestartet, daher hat er kein Szenario.</translation>
    </message>
    <message>
        <source>Local workspace</source>
        <translation>Lokaler Workspace</translation>
    </message>
    <message>
        <source>Databricks</source>
        <translation>Databricks</translation>
    </message>
    <message>
        <source>Expected %1 at %2, but the run gave %3.</source>
        <translation>Bei %2 wurde %1 erwartet, der Lauf ergab aber %3.</translation>
    </message>
    <message>
        <source>The sample is not installed at %1.</source>
        <translation>Das Beispiel ist nicht unter %1 installiert.</translation>
    </message>
    <message>
        <source>Cannot copy the sample: %1</source>
        <translation>Das Beispiel kann nicht kopiert werden: %1</translation>
    </message>
    <message>
        <source>Cannot create %1.</source>
        <translation>%1 kann nicht erstellt werden.</translation>
    </message>
    <message>
        <source>View</source>
        <translation>View</translation>
    </message>
    <message>
        <source>Streaming table</source>
        <translation>Streaming-Tabelle</translation>
    </message>
    <message>
        <source>Sink</source>
        <translation>Senke</translation>
    </message>
    <message>
        <source>Materialized view</source>
        <translation>Materialisierte View</translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s)</source>
        <translation>
            <numerusform>%Ln Zeile</numerusform>
            <numerusform>%Ln Zeilen</numerusform>
        </translation>
    </message>
    <message>
        <source>%L1 dropped</source>
        <translation>%L1 verworfen</translation>
    </message>
    <message>
        <source>%L1 deleted</source>
        <translation>%L1 gelöscht</translation>
    </message>
    <message>
        <source>Reads %1</source>
        <translation>Liest %1</translation>
    </message>
    <message>
        <source>true</source>
        <translation>true</translation>
    </message>
    <message>
        <source>false</source>
        <translation>false</translation>
    </message>
    <message>
        <source>Graphviz could not lay out the graph.</source>
        <translation>Graphviz konnte den Graphen nicht anordnen.</translation>
    </message>
    <message>
        <source>Map of the whole graph</source>
        <translation>Übersicht des ganzen Graphen</translation>
    </message>
    <message>
        <source>forced %1</source>
        <translation>%1 erzwungen</translation>
    </message>
    <message>
        <source>stub</source>
        <translation>Stub</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>geändert</translation>
    </message>
    <message>
        <source>Will not run</source>
        <translation>Wird nicht laufen</translation>
    </message>
    <message>
        <source>Not selected</source>
        <translation>Nicht ausgewählt</translation>
    </message>
    <message>
        <source>Upstream will fail</source>
        <translation>Vorgänger scheitert</translation>
    </message>
    <message>
        <source>Will fail</source>
        <translation>Wird scheitern</translation>
    </message>
    <message>
        <source>may run</source>
        <translation>läuft eventuell</translation>
    </message>
    <message>
        <source>Triggered</source>
        <translation>Ausgelöst</translation>
    </message>
    <message>
        <source>try %1</source>
        <translation>Versuch %1</translation>
    </message>
    <message>
        <source>fetching…</source>
        <translation>lädt…</translation>
    </message>
    <message>
        <source>no limit</source>
        <translation>kein Limit</translation>
    </message>
    <message>
        <source>Not passed</source>
        <translation>Nicht bestanden</translation>
    </message>
    <message>
        <source>Could not run</source>
        <translation>Nicht ausführbar</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>Unterbrochen</translation>
    </message>
    <message>
        <source>Did not succeed</source>
        <translation>Nicht erfolgreich</translation>
    </message>
    <message>
        <source>Run id</source>
        <translation>Lauf-ID</translation>
    </message>
    <message>
        <source>Job id</source>
        <translation>Job-ID</translation>
    </message>
    <message>
        <source>Trigger</source>
        <translation>Trigger</translation>
    </message>
    <message>
        <source>Job parameters</source>
        <translation>Job-Parameter</translation>
    </message>
    <message>
        <source>Other settings</source>
        <translation>Weitere Einstellungen</translation>
    </message>
    <message>
        <source>CSV, JSON or Parquet; or add columns</source>
        <translation>CSV, JSON oder Parquet; oder Spalten anlegen</translation>
    </message>
    <message>
        <source>Found from the data</source>
        <translation>Aus den Daten erkannt</translation>
    </message>
    <message>
        <source>Schema</source>
        <translation>Schema</translation>
    </message>
    <message>
        <source>Inferred, or: id int, name string</source>
        <translation>Abgeleitet, oder: id int, name string</translation>
    </message>
    <message>
        <source>How to read it</source>
        <translation>Leseoptionen</translation>
    </message>
    <message>
        <source>Delimiter</source>
        <translation>Trennzeichen</translation>
    </message>
    <message>
        <source>Lines above the header</source>
        <translation>Zeilen über der Kopfzeile</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>Dezimalzeichen</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>Kodierung</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Add catalog.schema.table</source>
        <translation>catalog.schema.table hinzufügen</translation>
    </message>
    <message>
        <source>Or drop files and folders here.</source>
        <translation>Oder Dateien und Ordner hier ablegen.</translation>
    </message>
    <message>
        <source>Copy to</source>
        <translation>Kopieren nach</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>Add /Volumes/catalog/schema/volume</source>
        <translation>/Volumes/catalog/schema/volume hinzufügen</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>Variable</source>
        <translation>Variable</translation>
    </message>
    <message>
        <source>Keychain</source>
        <translation>Schlüsselbund</translation>
    </message>
    <message>
        <source>Its name there</source>
        <translation>Name dort</translation>
    </message>
    <message>
        <source>This is saved in the scenario&apos;s file, so use no real secret.</source>
        <translation>Dies wird in der Szenariodatei gespeichert; verwenden Sie kein echtes Secret.</translation>
    </message>
    <message>
        <source>Add scope/key</source>
        <translation>scope/key hinzufügen</translation>
    </message>
    <message>
        <source>Query id</source>
        <translation>Abfrage-ID</translation>
    </message>
    <message>
        <source>Catalog</source>
        <translation>Katalog</translation>
    </message>
    <message>
        <source>Defaults</source>
        <translation>Standardwerte</translation>
    </message>
    <message>
        <source>None, or {name: value}</source>
        <translation>Keine, oder {name: value}</translation>
    </message>
    <message>
        <source>Add a query by its id</source>
        <translation>Abfrage per ID hinzufügen</translation>
    </message>
    <message>
        <source>Statement %1</source>
        <translation>Anweisung %1</translation>
    </message>
    <message>
        <source>Add a statement</source>
        <translation>Anweisung hinzufügen</translation>
    </message>
    <message>
        <source>Job %1</source>
        <translation>Job %1</translation>
    </message>
    <message>
        <source>Add a job&apos;s key</source>
        <translation>Job-Schlüssel hinzufügen</translation>
    </message>
    <message>
        <source>Tables before the run</source>
        <translation>Tabellen vor dem Lauf</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Dateien</translation>
    </message>
    <message>
        <source>Schemas</source>
        <translation>Schemas</translation>
    </message>
    <message>
        <source>Schema %1</source>
        <translation>Schema %1</translation>
    </message>
    <message>
        <source>Add catalog.schema</source>
        <translation>catalog.schema hinzufügen</translation>
    </message>
    <message>
        <source>Secrets</source>
        <translation>Secrets</translation>
    </message>
    <message>
        <source>Saved queries</source>
        <translation>Gespeicherte Abfragen</translation>
    </message>
    <message>
        <source>Alerts outside the bundle</source>
        <translation>Alerts außerhalb des Bundles</translation>
    </message>
    <message>
        <source>Add an alert by its id</source>
        <translation>Alert per ID hinzufügen</translation>
    </message>
    <message>
        <source>Set-up SQL</source>
        <translation>Setup-SQL</translation>
    </message>
    <message>
        <source>Set-up jobs</source>
        <translation>Setup-Jobs</translation>
    </message>
    <message>
        <source>Teardown</source>
        <translation>Teardown</translation>
    </message>
    <message>
        <source>The run&apos;s events match</source>
        <translation>Die Ereignisse des Laufs passen</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>Erfüllt</translation>
    </message>
    <message>
        <source>Fails</source>
        <translation>Nicht erfüllt</translation>
    </message>
    <message>
        <source>The run gave %1</source>
        <translation>Der Lauf ergab %1</translation>
    </message>
    <message>
        <source>%1 gave %2</source>
        <translation>%1 ergab %2</translation>
    </message>
    <message>
        <source>Result of the run</source>
        <translation>Ergebnis des Laufs</translation>
    </message>
    <message>
        <source>Add a path, such as tasks.KEY.state</source>
        <translation>Pfad hinzufügen, etwa tasks.KEY.state</translation>
    </message>
    <message>
        <source>The run passes when</source>
        <translation>Der Lauf besteht, wenn</translation>
    </message>
    <message>
        <source>Lineage</source>
        <translation>Lineage</translation>
    </message>
    <message>
        <source>Queries after the run</source>
        <translation>Abfragen nach dem Lauf</translation>
    </message>
    <message>
        <source>Add a query by name</source>
        <translation>Abfrage per Name hinzufügen</translation>
    </message>
    <message>
        <source>Not yet</source>
        <translation>Noch nicht</translation>
    </message>
    <message>
        <source>From the folder&apos;s defaults.</source>
        <translation>Aus den Ordnervorgaben.</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>Ja</translation>
    </message>
    <message>
        <source>No</source>
        <translation>Nein</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Add columns, with commas between</source>
        <translation>Spalten hinzufügen, mit Kommas getrennt</translation>
    </message>
    <message>
        <source>Overrides the bundle&apos;s empty value.</source>
        <translation>Überschreibt den leeren Wert des Bundles.</translation>
    </message>
    <message>
        <source>Overrides the bundle&apos;s “%1”.</source>
        <translation>Überschreibt „%1“ aus dem Bundle.</translation>
    </message>
    <message>
        <source>Looked up on Databricks</source>
        <translation>Auf Databricks nachgeschlagen</translation>
    </message>
    <message>
        <source>Enter a value</source>
        <translation>Wert eingeben</translation>
    </message>
    <message>
        <source>The bundle gives this variable no value.</source>
        <translation>Das Bundle gibt dieser Variablen keinen Wert.</translation>
    </message>
    <message>
        <source>As in a run started by hand</source>
        <translation>Wie bei manuellem Start</translation>
    </message>
    <message>
        <source>No trigger starts this run, so it needs a value.</source>
        <translation>Kein Trigger startet diesen Lauf, daher ist ein Wert nötig.</translation>
    </message>
    <message>
        <source>Backfill date</source>
        <translation>Backfill-Datum</translation>
    </message>
    <message>
        <source>Bundle variables</source>
        <translation>Bundle-Variablen</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Timeout of the run</source>
        <translation>Timeout des Laufs</translation>
    </message>
    <message>
        <source>Stop after</source>
        <translation>Stoppen nach</translation>
    </message>
    <message>
        <source>Missing schemas, volumes and samples</source>
        <translation>Fehlende Schemas, Volumes und Beispieldaten</translation>
    </message>
    <message>
        <source>Supply</source>
        <translation>Ergänzen</translation>
    </message>
    <message>
        <source>Fail (strict)</source>
        <translation>Fehler (strict)</translation>
    </message>
    <message>
        <source>Connections to other machines</source>
        <translation>Verbindungen zu anderen Rechnern</translation>
    </message>
    <message>
        <source>Deny</source>
        <translation>Sperren</translation>
    </message>
    <message>
        <source>Allow</source>
        <translation>Erlauben</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>Warteschlange</translation>
    </message>
    <message>
        <source>As in the job</source>
        <translation>Wie im Job</translation>
    </message>
    <message>
        <source>Hidden retry of serverless tasks</source>
        <translation>Verdeckte Wiederholung von Serverless-Tasks</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>Aus</translation>
    </message>
    <message>
        <source>Child jobs</source>
        <translation>Unterjobs</translation>
    </message>
    <message>
        <source>Deployed</source>
        <translation>Deployt</translation>
    </message>
    <message>
        <source>Refuse</source>
        <translation>Ablehnen</translation>
    </message>
    <message>
        <source>Inline</source>
        <translation>Inline</translation>
    </message>
    <message>
        <source>Notifications and subscriptions</source>
        <translation>Benachrichtigungen und Abonnements</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>Behalten</translation>
    </message>
    <message>
        <source>Leave copies on Databricks until they expire</source>
        <translation>Kopien bis zum Ablauf auf Databricks lassen</translation>
    </message>
    <message>
        <source>If it fails</source>
        <translation>Bei Fehler</translation>
    </message>
    <message>
        <source>Always</source>
        <translation>Immer</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>Nie</translation>
    </message>
    <message>
        <source>A table, or [a, b]</source>
        <translation>Eine Tabelle, oder [a, b]</translation>
    </message>
    <message>
        <source>A flow, or [a, b]</source>
        <translation>Ein Flow, oder [a, b]</translation>
    </message>
    <message>
        <source>Full refresh</source>
        <translation>Full Refresh</translation>
    </message>
    <message>
        <source>Refresh only</source>
        <translation>Nur aktualisieren</translation>
    </message>
    <message>
        <source>Refresh in full</source>
        <translation>Voll aktualisieren</translation>
    </message>
    <message>
        <source>Run only the flows</source>
        <translation>Nur diese Flows</translation>
    </message>
    <message>
        <source>Reset checkpoints</source>
        <translation>Checkpoints zurücksetzen</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>Update</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Ausführen</translation>
    </message>
    <message>
        <source>Only validate</source>
        <translation>Nur validieren</translation>
    </message>
    <message>
        <source>Publish to</source>
        <translation>Veröffentlichen in</translation>
    </message>
    <message>
        <source>Its own, or catalog.schema</source>
        <translation>Eigenes, oder catalog.schema</translation>
    </message>
    <message>
        <source>Add a configuration key</source>
        <translation>Konfigurationsschlüssel hinzufügen</translation>
    </message>
    <message>
        <source>Run as</source>
        <translation>Ausführen als</translation>
    </message>
    <message>
        <source>Permissions</source>
        <translation>Berechtigungen</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>Umgebung</translation>
    </message>
    <message>
        <source>New environment</source>
        <translation>Neue Umgebung</translation>
    </message>
    <message>
        <source>Unchanged, or [a, b]</source>
        <translation>Unverändert, oder [a, b]</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>Unverändert</translation>
    </message>
    <message>
        <source>Change or add one by its key</source>
        <translation>Per Schlüssel ändern oder hinzufügen</translation>
    </message>
    <message>
        <source>The job has: %1</source>
        <translation>Der Job hat: %1</translation>
    </message>
    <message>
        <source>Add a setting, such as tags.team</source>
        <translation>Einstellung hinzufügen, etwa tags.team</translation>
    </message>
    <message>
        <source>Command %1</source>
        <translation>Befehl %1</translation>
    </message>
    <message>
        <source>Add a command</source>
        <translation>Befehl hinzufügen</translation>
    </message>
    <message>
        <source>Pipelines</source>
        <translation>Pipelines</translation>
    </message>
    <message>
        <source>Commands of all dbt tasks</source>
        <translation>Befehle aller dbt-Tasks</translation>
    </message>
    <message>
        <source>Only some tasks</source>
        <translation>Nur einige Tasks</translation>
    </message>
    <message>
        <source>Selection %1</source>
        <translation>Auswahl %1</translation>
    </message>
    <message>
        <source>Add key, +key, key+ or +key+</source>
        <translation>key, +key, key+ oder +key+ hinzufügen</translation>
    </message>
    <message>
        <source>Run settings</source>
        <translation>Laufeinstellungen</translation>
    </message>
    <message>
        <source>Extra dependencies</source>
        <translation>Zusätzliche Abhängigkeiten</translation>
    </message>
    <message>
        <source>Dependency %1</source>
        <translation>Abhängigkeit %1</translation>
    </message>
    <message>
        <source>Add a requirement or ./wheel</source>
        <translation>Paket oder ./wheel hinzufügen</translation>
    </message>
    <message>
        <source>Environments</source>
        <translation>Umgebungen</translation>
    </message>
    <message>
        <source>Identity and access</source>
        <translation>Identität und Zugriff</translation>
    </message>
    <message>
        <source>Patch</source>
        <translation>Patch</translation>
    </message>
    <message>
        <source>From %1.</source>
        <translation>Quelle: %1.</translation>
    </message>
    <message>
        <source>The task gets “%1”.</source>
        <translation>Der Task erhält „%1“.</translation>
    </message>
    <message>
        <source>Add a parameter by name</source>
        <translation>Parameter per Name hinzufügen</translation>
    </message>
    <message>
        <source>Argument %1</source>
        <translation>Argument %1</translation>
    </message>
    <message>
        <source>Add an argument</source>
        <translation>Argument hinzufügen</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>Benannt</translation>
    </message>
    <message>
        <source>As a list</source>
        <translation>Als Liste</translation>
    </message>
    <message>
        <source>params of this run</source>
        <translation>params dieses Laufs</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>Befehle</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>Argumente</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Enabled</source>
        <translation>Aktiviert</translation>
    </message>
    <message>
        <source>The bundle disables this task.</source>
        <translation>Das Bundle deaktiviert diesen Task.</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>Bedingung</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>Ausgang</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>Auto</translation>
    </message>
    <message>
        <source>True</source>
        <translation>True</translation>
    </message>
    <message>
        <source>False</source>
        <translation>False</translation>
    </message>
    <message>
        <source>With these values it is %1.</source>
        <translation>Mit diesen Werten ist sie %1.</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>Eingaben</translation>
    </message>
    <message>
        <source>Item</source>
        <translation>Element</translation>
    </message>
    <message>
        <source>A value, or {name: value}</source>
        <translation>Ein Wert, oder {name: value}</translation>
    </message>
    <message>
        <source>Stub</source>
        <translation>Stub</translation>
    </message>
    <message>
        <source>Add a task value by name</source>
        <translation>Task-Wert per Name hinzufügen</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>Attempts that fail</source>
        <translation>Fehlversuche</translation>
    </message>
    <message>
        <source>None, or a number, or all</source>
        <translation>Keine, eine Zahl oder all</translation>
    </message>
    <message>
        <source>Seconds to sleep</source>
        <translation>Wartezeit in Sekunden</translation>
    </message>
    <message>
        <source>As in the job: %1</source>
        <translation>Wie im Job: %1</translation>
    </message>
    <message>
        <source>Timeout and retries</source>
        <translation>Timeout und Wiederholungen</translation>
    </message>
    <message>
        <source>Timeout in seconds</source>
        <translation>Timeout in Sekunden</translation>
    </message>
    <message>
        <source>Milliseconds between attempts</source>
        <translation>Millisekunden zwischen Versuchen</translation>
    </message>
    <message>
        <source>Retry after a timeout</source>
        <translation>Nach Timeout wiederholen</translation>
    </message>
    <message>
        <source>Runs %1</source>
        <translation>Läuft, %1</translation>
    </message>
    <message>
        <source>Without end</source>
        <translation>Endlos</translation>
    </message>
    <message>
        <source>Timeout</source>
        <translation>Timeout</translation>
    </message>
    <message>
        <source>Loop body</source>
        <translation>Schleifenrumpf</translation>
    </message>
    <message>
        <source>Run rules</source>
        <translation>Laufregeln</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>Stufe</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>Ereignis</translation>
    </message>
    <message>
        <source>[Earlier output is left out.]</source>
        <translation>[Frühere Ausgabe ist ausgelassen.]</translation>
    </message>
    <message>
        <source>Picture of cell %1</source>
        <translation>Bild von Zelle %1</translation>
    </message>
    <message>
        <source>Source of cell %1</source>
        <translation>Quelltext von Zelle %1</translation>
    </message>
    <message>
        <source>Output of cell %1</source>
        <translation>Ausgabe von Zelle %1</translation>
    </message>
    <message>
        <source>Cell %1</source>
        <translation>Zelle %1</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>fehlgeschlagen</translation>
    </message>
    <message>
        <source>The condition is %1.</source>
        <translation>Die Bedingung ist %1.</translation>
    </message>
    <message numerus="yes">
        <source>%n row(s)</source>
        <translation>
            <numerusform>%n Zeile</numerusform>
            <numerusform>%n Zeilen</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>── Attempt %1: %2 ──</source>
        <translation>── Versuch %1: %2 ──</translation>
    </message>
    <message>
        <source>The alert is %1.</source>
        <translation>Der Alert ist %1.</translation>
    </message>
    <message>
        <source>Output: %1</source>
        <translation>Ausgabe: %1</translation>
    </message>
    <message>
        <source>Passed: %1, as expected</source>
        <translation>Bestanden: %1, wie erwartet</translation>
    </message>
    <message>
        <source>%1 did not pass</source>
        <translation>%1 hat nicht bestanden</translation>
    </message>
    <message>
        <source>Not passed: nothing ran</source>
        <translation>Nicht bestanden: nichts lief</translation>
    </message>
    <message>
        <source>Not passed: some tasks failed</source>
        <translation>Nicht bestanden: Tasks fehlgeschlagen</translation>
    </message>
    <message>
        <source>Expectations not met</source>
        <translation>Erwartungen nicht erfüllt</translation>
    </message>
    <message>
        <source>The whole job</source>
        <translation>Der ganze Job</translation>
    </message>
    <message numerus="yes">
        <source>%n notification(s) recorded, not sent</source>
        <translation>
            <numerusform>%n Benachrichtigung aufgezeichnet, nicht gesendet</numerusform>
            <numerusform>%n Benachrichtigungen aufgezeichnet, nicht gesendet</numerusform>
        </translation>
    </message>
    <message>
        <source>Fetching its output from Databricks…</source>
        <translation>Ausgabe wird von Databricks geladen…</translation>
    </message>
    <message>
        <source>Databricks gives a task&apos;s output only when it has ended. Until then, see the task&apos;s page.</source>
        <translation>Databricks liefert die Ausgabe eines Tasks erst nach seinem Ende. Bis dahin steht sie auf der Seite des Tasks.</translation>
    </message>
    <message>
        <source>Databricks gave no rows for this task. It gives them only for a SQL file.</source>
        <translation>Databricks hat für diesen Task keine Zeilen geliefert. Es liefert sie nur für eine SQL-Datei.</translation>
    </message>
    <message>
        <source>Databricks gave no output for this task. Its page may show more.</source>
        <translation>Databricks hat für diesen Task keine Ausgabe geliefert. Seine Seite zeigt vielleicht mehr.</translation>
    </message>
    <message>
        <source>This task did not run.</source>
        <translation>Dieser Task lief nicht.</translation>
    </message>
    <message>
        <source>Databricks gives no live logs. They appear when the task has ended; until then, see its page.</source>
        <translation>Databricks liefert keine Live-Logs. Sie erscheinen nach dem Ende des Tasks; bis dahin stehen sie auf seiner Seite.</translation>
    </message>
    <message>
        <source>Databricks gave no logs for this task. It gives them for scripts, wheels, JARs and dbt; what a notebook printed is in its cells, under Result.</source>
        <translation>Databricks hat für diesen Task keine Logs geliefert. Es liefert sie für Skripte, Wheels, JARs und dbt; was ein Notebook ausgibt, steht in seinen Zellen unter Ergebnis.</translation>
    </message>
    <message>
        <source>Databricks gives the cells&apos; text. The tables and pictures that they display are on the task&apos;s page.</source>
        <translation>Databricks liefert den Text der Zellen. Ihre Tabellen und Bilder stehen auf der Seite des Tasks.</translation>
    </message>
    <message>
        <source>Databricks does not give the task values of a run that Flowbench did not start.</source>
        <translation>Databricks liefert keine Task-Werte eines Laufs, den Flowbench nicht gestartet hat.</translation>
    </message>
    <message>
        <source>The run lists only the tables that its expectations name.</source>
        <translation>Der Lauf führt nur die Tabellen auf, die seine Erwartungen nennen.</translation>
    </message>
    <message>
        <source>Databricks does not tell what a task read and wrote. Run the job locally to see its lineage.</source>
        <translation>Databricks teilt nicht mit, was ein Task gelesen und geschrieben hat. Führen Sie den Job lokal aus, um seine Lineage zu sehen.</translation>
    </message>
    <message>
        <source>No value</source>
        <translation>Kein Wert</translation>
    </message>
    <message>
        <source>Empty text</source>
        <translation>Leerer Text</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n iteration(s) succeeded</source>
        <translation>
            <numerusform>%1 von %n Iteration erfolgreich</numerusform>
            <numerusform>%1 von %n Iterationen erfolgreich</numerusform>
        </translation>
    </message>
    <message>
        <source>This task printed nothing.</source>
        <translation>Dieser Task hat nichts ausgegeben.</translation>
    </message>
    <message>
        <source>Its output appears here as it arrives.</source>
        <translation>Seine Ausgabe erscheint hier, sobald sie eintrifft.</translation>
    </message>
    <message>
        <source>%1 d</source>
        <translation>%1 d</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 h</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 min</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>Zeitplan</translation>
    </message>
    <message>
        <source>Periodic</source>
        <translation>Periodisch</translation>
    </message>
    <message>
        <source>every %1</source>
        <translation>alle %1</translation>
    </message>
    <message>
        <source>File arrival</source>
        <translation>Dateieingang</translation>
    </message>
    <message>
        <source>Table update</source>
        <translation>Tabellenupdate</translation>
    </message>
    <message>
        <source>all of %1 tables</source>
        <translation>alle %1 Tabellen</translation>
    </message>
    <message>
        <source>any of %1 tables</source>
        <translation>eine von %1 Tabellen</translation>
    </message>
    <message>
        <source>Continuous</source>
        <translation>Fortlaufend</translation>
    </message>
    <message>
        <source>This trigger is paused, so it starts no runs. The preview shows what it would do.</source>
        <translation>Dieser Trigger ist pausiert und startet keine Läufe. Die Vorschau zeigt, was er tun würde.</translation>
    </message>
    <message>
        <source>The period is counted from now.</source>
        <translation>Die Periode zählt ab jetzt.</translation>
    </message>
    <message>
        <source>Each run follows the one before, after a short pause.</source>
        <translation>Jeder Lauf folgt nach kurzer Pause auf den vorigen.</translation>
    </message>
    <message>
        <source>It leaves at least %1 between runs.</source>
        <translation>Er lässt mindestens %1 zwischen Läufen.</translation>
    </message>
    <message numerus="yes">
        <source>The job allows %n run(s) at a time.</source>
        <translation>
            <numerusform>Der Job erlaubt %n Lauf gleichzeitig.</numerusform>
            <numerusform>Der Job erlaubt %n Läufe gleichzeitig.</numerusform>
        </translation>
    </message>
    <message>
        <source>Starts</source>
        <translation>Startet</translation>
    </message>
    <message>
        <source>Queues</source>
        <translation>Eingereiht</translation>
    </message>
    <message>
        <source>The first %1 runs</source>
        <translation>Die ersten %1 Läufe</translation>
    </message>
    <message>
        <source>Started at once: %1</source>
        <translation>Sofort gestartet: %1</translation>
    </message>
    <message>
        <source>queued: %1</source>
        <translation>eingereiht: %1</translation>
    </message>
    <message>
        <source>skipped: %1</source>
        <translation>übersprungen: %1</translation>
    </message>
    <message numerus="yes">
        <source>%n change(s) still waiting at the end</source>
        <translation>
            <numerusform>%n Änderung wartet am Ende noch</numerusform>
            <numerusform>%n Änderungen warten am Ende noch</numerusform>
        </translation>
    </message>
    <message>
        <source>There was no time left for it.</source>
        <translation>Dafür blieb keine Zeit.</translation>
    </message>
    <message>
        <source>For each task cannot be retried but has retries configured: move max_retries from &apos;%1&apos; to its nested task.</source>
        <translation>Ein For-each-Task kann nicht wiederholt werden: Verschieben Sie max_retries von &apos;%1&apos; in seinen inneren Task.</translation>
    </message>
    <message>
        <source>%1 Everything runs from the start.</source>
        <translation>%1 Alles läuft von vorn.</translation>
    </message>
    <message>
        <source>The environment variable %1, which should hold a secret, is empty or not set.</source>
        <translation>Die Umgebungsvariable %1, die ein Secret enthalten soll, ist leer oder nicht gesetzt.</translation>
    </message>
    <message>
        <source>Copy</source>
        <comment>verb</comment>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>This line is a code fence of Markdown. Remove it, and the one at the other end.</source>
        <translation>Diese Zeile ist eine Code-Markierung von Markdown. Entfernen Sie sie und die am anderen Ende.</translation>
    </message>
    <message>
        <source>This is a no-break space, which YAML reads as text. Type an ordinary one.</source>
        <translation>Dies ist ein geschütztes Leerzeichen, das YAML als Text liest. Geben Sie ein gewöhnliches ein.</translation>
    </message>
    <message>
        <source>In this run: “%1”.</source>
        <translation>In diesem Lauf: „%1“.</translation>
    </message>
    <message>
        <source>Cannot remove %1: %2</source>
        <translation>%1 lässt sich nicht entfernen: %2</translation>
    </message>
    <message>
        <source>A second YAML document starts here, and would not be read. Remove the line &apos;---&apos;, or move what follows it to a file of its own.</source>
        <translation>Hier beginnt ein zweites YAML-Dokument, das nicht gelesen würde. Entfernen Sie die Zeile &apos;---&apos; oder verschieben Sie, was ihr folgt, in eine eigene Datei.</translation>
    </message>
    <message>
        <source>%1 is damaged (%2). The next command that uses it sets it aside and starts a new one.</source>
        <translation>%1 ist beschädigt (%2). Der nächste Befehl, der die Datei braucht, legt sie beiseite und beginnt eine neue.</translation>
    </message>
    <message>
        <source>%1 is damaged, and could not be moved to %2.</source>
        <translation>%1 ist beschädigt und ließ sich nicht nach %2 verschieben.</translation>
    </message>
    <message>
        <source>%1 was damaged, so Flowbench has started a new, empty one. The damaged file is now %2, from which `sqlite3` may be able to recover some rows.</source>
        <translation>%1 war beschädigt, daher hat Flowbench eine neue, leere Datei begonnen. Die beschädigte heißt jetzt %2; vielleicht kann `sqlite3` einige Zeilen daraus retten.</translation>
    </message>
    <message>
        <source>only the local workspace sets this for a task</source>
        <translation>nur der lokale Workspace setzt das für einen Task</translation>
    </message>
    <message>
        <source>%1 The run may have gone otherwise on Databricks. If it does not matter, add to the scenario: %2</source>
        <translation>%1 Auf Databricks wäre der Lauf vielleicht anders ausgegangen. Wenn das keine Rolle spielt, ergänzen Sie im Szenario: %2</translation>
    </message>
    <message>
        <source>%1 + edits</source>
        <translation>%1 + Änderungen</translation>
    </message>
    <message>
        <source>This run takes %1 MB, which is more than the history&apos;s limit of %2 MB. The next run removes it, unless you name or pin it.</source>
        <translation>Dieser Lauf belegt %1 MB und damit mehr als die Grenze des Verlaufs von %2 MB. Der nächste Lauf entfernt ihn, wenn Sie ihn nicht benennen oder anheften.</translation>
    </message>
    <message>
        <source>Kept runs that were removed to stay within the history&apos;s limits: %1.</source>
        <translation>Gespeicherte Läufe, die wegen der Grenzen des Verlaufs entfernt wurden: %1.</translation>
    </message>
    <message>
        <source>Deploy it, or use --deploy in place of --no-deploy.</source>
        <translation>Deployen Sie es, oder verwenden Sie --deploy statt --no-deploy.</translation>
    </message>
    <message>
        <source>The copy&apos;s stream advances this real checkpoint, so the deployed job would skip the data that the copy has read.</source>
        <translation>Der Stream der Kopie schreibt diesen echten Checkpoint fort, sodass der deployte Job die Daten überspringen würde, die die Kopie gelesen hat.</translation>
    </message>
    <message>
        <source>tables and files</source>
        <translation>Tabellen und Dateien</translation>
    </message>
    <message>
        <source>Their names could not be read, so they are not listed. %1</source>
        <translation>Ihre Namen ließen sich nicht lesen und sind daher nicht aufgeführt. %1</translation>
    </message>
    <message>
        <source>&apos;env&apos; is for local runs. On Databricks, set a cluster&apos;s spark_env_vars under &apos;patch&apos;.</source>
        <translation>&apos;env&apos; gilt für lokale Läufe. Setzen Sie auf Databricks unter &apos;patch&apos; die spark_env_vars eines Clusters.</translation>
    </message>
    <message>
        <source>Flowbench cannot tell that the pipeline &apos;%1&apos; defines only datasets in ${scratch}: the name at %2 is &apos;%3&apos;.</source>
        <translation>Flowbench kann nicht feststellen, dass die Pipeline &apos;%1&apos; nur Datasets in ${scratch} definiert: Der Name bei %2 ist &apos;%3&apos;.</translation>
    </message>
    <message>
        <source>The pipeline &apos;%1&apos; defines &apos;%3&apos; at %2, which is outside ${scratch}.</source>
        <translation>Die Pipeline &apos;%1&apos; definiert bei %2 &apos;%3&apos;, was außerhalb von ${scratch} liegt.</translation>
    </message>
    <message>
        <source>A copy would own that real table, and cleaning up would drop it. Write the name without its catalog and schema, take them from &apos;configuration&apos;, stub the task, or set pipelines: deployed.</source>
        <translation>Eine Kopie würde diese echte Tabelle besitzen, und das Aufräumen würde sie löschen. Schreiben Sie den Namen ohne Katalog und Schema, nehmen Sie beides aus &apos;configuration&apos;, ersetzen Sie den Task durch einen Stub oder setzen Sie pipelines: deployed.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be read, so it may change something outside the run&apos;s own schema on Databricks. %2</source>
        <translation>&apos;%1&apos; lässt sich nicht lesen und könnte daher auf Databricks etwas außerhalb des eigenen Schemas des Laufs ändern. %2</translation>
    </message>
    <message>
        <source>The task &apos;%1&apos; starts the SQL warehouse %2, if that is stopped.</source>
        <translation>Der Task &apos;%1&apos; startet das SQL-Warehouse %2, falls es gestoppt ist.</translation>
    </message>
    <message>
        <source>The scenario&apos;s own SQL takes a SQL warehouse that is running, or else starts one. --warehouse chooses which.</source>
        <translation>Das eigene SQL des Szenarios nimmt ein laufendes SQL-Warehouse oder startet eines. --warehouse bestimmt, welches.</translation>
    </message>
    <message>
        <source>The scenario&apos;s own SQL starts the SQL warehouse %1, if that is stopped.</source>
        <translation>Das eigene SQL des Szenarios startet das SQL-Warehouse %1, falls es gestoppt ist.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has run_as %2, which the copy drops: it runs as you, with your rights. To test that identity&apos;s, set run_as: keep.</source>
        <translation>&apos;%1&apos; hat run_as %2, was die Kopie weglässt: Sie läuft unter Ihrem Namen und mit Ihren Rechten. Um die jener Identität zu testen, setzen Sie run_as: keep.</translation>
    </message>
    <message>
        <source>deploy of the target &apos;%1&apos;</source>
        <translation>Deployment des Targets &apos;%1&apos;</translation>
    </message>
    <message>
        <source>Your Databricks CLI first deploys the whole bundle, which overwrites all that this target has there. If that would delete a job or another resource, Flowbench asks first.</source>
        <translation>Ihre Databricks CLI deployt zuerst das ganze Bundle und überschreibt alles, was dieses Target dort hat. Würde dabei ein Job oder eine andere Ressource gelöscht, fragt Flowbench vorher.</translation>
    </message>
    <message>
        <source>It has a %1 that is not closed.</source>
        <translation>Darin wird ein %1 nicht geschlossen.</translation>
    </message>
    <message>
        <source>it does not count the rows that it leaves out</source>
        <translation>es zählt die Zeilen nicht, die es weglässt</translation>
    </message>
    <message>
        <source>Count them under queries.</source>
        <translation>Zählen Sie sie unter queries.</translation>
    </message>
    <message>
        <source>it keeps only the results of the last dbt command</source>
        <translation>es behält nur die Ergebnisse des letzten dbt-Befehls</translation>
    </message>
    <message>
        <source>Expect them under dbt.results.</source>
        <translation>Erwarten Sie sie unter dbt.results.</translation>
    </message>
    <message>
        <source>The job&apos;s settings, parameters or given data have changed. Reused tasks ran with the earlier ones.</source>
        <translation>Einstellungen, Parameter oder vorgegebene Daten des Jobs haben sich geändert. Übernommene Tasks liefen mit den früheren.</translation>
    </message>
    <message>
        <source>The given data has changed.</source>
        <translation>Die vorgegebenen Daten haben sich geändert.</translation>
    </message>
    <message>
        <source>These run again too, since a given table that they used has changed: %1.</source>
        <translation>Diese laufen ebenfalls erneut, da sich eine vorgegebene Tabelle geändert hat, die sie verwendet haben: %1.</translation>
    </message>
    <message>
        <source>The environment variable %1 is not set.</source>
        <translation>Die Umgebungsvariable %1 ist nicht gesetzt.</translation>
    </message>
    <message>
        <source>The mutator &apos;%1&apos; did not run, since the bundle&apos;s folder is not trusted.</source>
        <translation>Der Mutator &apos;%1&apos; lief nicht, da dem Ordner des Bundles nicht vertraut wird.</translation>
    </message>
    <message>
        <source>A deploy would fail: %1</source>
        <translation>Ein Deployment würde fehlschlagen: %1</translation>
    </message>
    <message>
        <source>The target &apos;%1&apos; does not have mode: development, so it is not deployed unasked. Add --deploy to deploy the whole bundle there first, or --no-deploy to copy what is deployed.</source>
        <translation>Das Target &apos;%1&apos; hat nicht mode: development und wird daher nicht ungefragt deployt. Mit --deploy wird zuerst das ganze Bundle dorthin deployt, mit --no-deploy das Deployte kopiert.</translation>
    </message>
    <message>
        <source>the same data after a second run</source>
        <translation>dieselben Daten nach einem zweiten Lauf</translation>
    </message>
    <message>
        <source>changes in %1</source>
        <translation>Änderungen in %1</translation>
    </message>
    <message>
        <source>bytes: %1</source>
        <translation>Bytes: %1</translation>
    </message>
    <message>
        <source>files: %1</source>
        <translation>Dateien: %1</translation>
    </message>
    <message>
        <source>%1 rows, of which the first %2 were kept</source>
        <translation>%1 Zeilen, von denen die ersten %2 behalten wurden</translation>
    </message>
    <message>
        <source>more than the %1 rows that were kept</source>
        <translation>mehr als die %1 behaltenen Zeilen</translation>
    </message>
    <message>
        <source>A scenario cannot set a variable named &apos;%1&apos;.</source>
        <translation>Ein Szenario kann keine Variable namens &apos;%1&apos; setzen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is read as one key without a value. Put a space after the colon.</source>
        <translation>&apos;%1&apos; wird als ein Schlüssel ohne Wert gelesen. Setzen Sie ein Leerzeichen hinter den Doppelpunkt.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no value. Write null to expect that it is missing.</source>
        <translation>&apos;%1&apos; hat keinen Wert. Schreiben Sie null, um zu erwarten, dass er fehlt.</translation>
    </message>
    <message>
        <source>a date, or a time such as 2026-03-02T06:00:00Z</source>
        <translation>ein Datum oder eine Zeit wie 2026-03-02T06:00:00Z</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>Checkpoint</translation>
    </message>
    <message>
        <source>Volumes</source>
        <translation>Volumes</translation>
    </message>
    <message>
        <source>Volume %1</source>
        <translation>Volume %1</translation>
    </message>
    <message>
        <source>Add catalog.schema.volume</source>
        <translation>catalog.schema.volume hinzufügen</translation>
    </message>
    <message>
        <source>Buckets</source>
        <translation>Buckets</translation>
    </message>
    <message>
        <source>Bucket %1</source>
        <translation>Bucket %1</translation>
    </message>
    <message>
        <source>Add one such as s3://exports</source>
        <translation>Einen hinzufügen, etwa s3://exports</translation>
    </message>
    <message>
        <source>The tasks&apos; clock starts at</source>
        <translation>Die Uhr der Tasks beginnt bei</translation>
    </message>
    <message>
        <source>Accepted doubts</source>
        <translation>Akzeptierte Zweifel</translation>
    </message>
    <message>
        <source>Environment variables</source>
        <translation>Umgebungsvariablen</translation>
    </message>
    <message>
        <source>Add a variable</source>
        <translation>Variable hinzufügen</translation>
    </message>
    <message>
        <source>Not passed: a second run changed the data</source>
        <translation>Nicht bestanden: Ein zweiter Lauf hat die Daten verändert</translation>
    </message>
    <message>
        <source>Add a run</source>
        <translation>Lauf hinzufügen</translation>
    </message>
    <message>
        <source>There is no file or folder &apos;%1&apos;.</source>
        <translation>Es gibt keine Datei und keinen Ordner &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>There is no databricks.yml in &apos;%1&apos; or in a folder above it.</source>
        <translation>In &apos;%1&apos; und den Ordnern darüber gibt es keine databricks.yml.</translation>
    </message>
    <message>
        <source>a pipeline that ingests through a managed connector</source>
        <translation>eine Pipeline, die über einen verwalteten Konnektor einliest</translation>
    </message>
    <message>
        <source>Neither the bundle nor the task&apos;s runtime has the module %1, and the task installs nothing. Add its package to the task&apos;s dependencies or libraries.</source>
        <translation>Weder das Bundle noch die Runtime des Tasks hat das Modul %1, und der Task installiert nichts. Nehmen Sie sein Paket in die Abhängigkeiten oder Bibliotheken des Tasks auf.</translation>
    </message>
    <message>
        <source>Runtime %1.%2 is not known to have %3.</source>
        <translation>Es ist nicht bekannt, dass Runtime %1.%2 über %3 verfügt.</translation>
    </message>
    <message>
        <source>Databricks refuses %1 here (%2). %3</source>
        <translation>Databricks lehnt %1 hier ab (%2). %3</translation>
    </message>
    <message>
        <source>Flowbench cannot run %1 locally. Disable or stub the task, or run it on Databricks.</source>
        <translation>Flowbench kann Folgendes nicht lokal ausführen: %1. Deaktivieren Sie den Task, ersetzen Sie ihn durch einen Stub, oder führen Sie ihn auf Databricks aus.</translation>
    </message>
    <message>
        <source>%1 is outside the bundle, so a local run has it only if the scenario gives it.</source>
        <translation>%1 liegt außerhalb des Bundles. Ein lokaler Lauf hat es daher nur, wenn das Szenario es vorgibt.</translation>
    </message>
    <message>
        <source>a task of type %1</source>
        <translation>einen Task vom Typ %1</translation>
    </message>
    <message>
        <source>Code imports a module that nothing provides.</source>
        <translation>Der Code importiert ein Modul, das nichts bereitstellt.</translation>
    </message>
    <message>
        <source>Code uses what the task&apos;s runtime is not known to have.</source>
        <translation>Der Code verwendet etwas, das für die Runtime des Tasks nicht bekannt ist.</translation>
    </message>
    <message>
        <source>A task needs code from outside the bundle.</source>
        <translation>Ein Task braucht Code von außerhalb des Bundles.</translation>
    </message>
    <message>
        <source>The task&apos;s compute refuses what its code does.</source>
        <translation>Das Compute des Tasks lehnt ab, was sein Code tut.</translation>
    </message>
    <message>
        <source>Serverless compute and SQL warehouses take only a few Spark settings.</source>
        <translation>Serverless Compute und SQL-Warehouses nehmen nur wenige Spark-Einstellungen an.</translation>
    </message>
    <message>
        <source>Only a dedicated cluster has the SparkContext, RDDs and access to the JVM.</source>
        <translation>Nur ein dedizierter Cluster hat den SparkContext, RDDs und Zugriff auf die JVM.</translation>
    </message>
    <message>
        <source>Serverless compute and SQL warehouses have no global temporary views.</source>
        <translation>Serverless Compute und SQL-Warehouses haben keine globalen temporären Sichten.</translation>
    </message>
    <message>
        <source>On serverless compute, a stream needs trigger(availableNow=True).</source>
        <translation>Auf Serverless Compute braucht ein Stream trigger(availableNow=True).</translation>
    </message>
    <message>
        <source>Serverless compute caches a DataFrame only from environment version 5 on.</source>
        <translation>Serverless Compute speichert einen DataFrame erst ab Umgebungsversion 5 zwischen.</translation>
    </message>
    <message>
        <source>Serverless compute and SQL warehouses cannot cache a table.</source>
        <translation>Serverless Compute und SQL-Warehouses können keine Tabelle zwischenspeichern.</translation>
    </message>
    <message>
        <source>On serverless compute, a task&apos;s script has no __file__.</source>
        <translation>Auf Serverless Compute hat das Skript eines Tasks kein __file__.</translation>
    </message>
    <message>
        <source>On serverless compute, sys.exit() fails the task whatever its code.</source>
        <translation>Auf Serverless Compute lässt sys.exit() den Task bei jedem Code fehlschlagen.</translation>
    </message>
    <message>
        <source>This compute has no input_file_name(). Use the column _metadata.file_path.</source>
        <translation>Dieses Compute hat kein input_file_name(). Verwenden Sie die Spalte _metadata.file_path.</translation>
    </message>
    <message>
        <source>A table of Unity Catalog cannot lie in a volume or on DBFS.</source>
        <translation>Eine Tabelle von Unity Catalog kann nicht in einem Volume oder auf DBFS liegen.</translation>
    </message>
    <message>
        <source>A table of Unity Catalog needs a location of its own unless it is a Delta table.</source>
        <translation>Eine Tabelle von Unity Catalog braucht einen eigenen Speicherort, wenn sie keine Delta-Tabelle ist.</translation>
    </message>
    <message>
        <source>A file in a volume can be written only once, from its start to its end.</source>
        <translation>Eine Datei in einem Volume lässt sich nur einmal schreiben, vom Anfang bis zum Ende.</translation>
    </message>
    <message>
        <source>iterations at a time under concurrency</source>
        <translation>gleichzeitige Iterationen unter concurrency</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; runs on serverless compute, where Databricks refuses libraries. List them under the dependencies of its environment.</source>
        <translation>Der Task „%1“ läuft auf Serverless Compute, wo Databricks Bibliotheken ablehnt. Tragen Sie sie unter den dependencies seiner Umgebung ein.</translation>
    </message>
    <message>
        <source>a runtime, such as 15.4.x-scala2.12</source>
        <translation>eine Runtime, etwa 15.4.x-scala2.12</translation>
    </message>
    <message>
        <source>&apos;user&apos; is for local runs. On Databricks, the groups are those of the identity under &apos;run_as&apos;.</source>
        <translation>„user“ gilt für lokale Läufe. Auf Databricks gelten die Gruppen der Identität unter „run_as“.</translation>
    </message>
    <message>
        <source>The dashboard&apos;s file &apos;%1&apos; cannot be read: %2</source>
        <translation>Die Datei „%1“ des Dashboards lässt sich nicht lesen: %2</translation>
    </message>
    <message>
        <source>Your groups in a local run</source>
        <translation>Ihre Gruppen in einem lokalen Lauf</translation>
    </message>
    <message>
        <source>Add a cluster&apos;s id, or * for all</source>
        <translation>ID eines Clusters hinzufügen, oder * für alle</translation>
    </message>
    <message>
        <source>Give each its runtime, such as 15.4.x-scala2.12.</source>
        <translation>Geben Sie jedem seine Runtime, etwa 15.4.x-scala2.12.</translation>
    </message>
    <message>
        <source>Existing clusters</source>
        <translation>Vorhandene Cluster</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not named .csv, .tsv, .json, .jsonl, .parquet or .xlsx. Save it as one of those.</source>
        <translation>&apos;%1&apos; endet nicht auf .csv, .tsv, .json, .jsonl, .parquet oder .xlsx. Speichern Sie die Datei in einem dieser Formate.</translation>
    </message>
    <message>
        <source>Name files as FORMAT.`PATH`. The format is delta, parquet, avro, orc or excel, and the path is in a volume, in dbfs:/ or in a bucket.</source>
        <translation>Benennen Sie Dateien als FORMAT.`PFAD`. Das Format ist delta, parquet, avro, orc oder excel, und der Pfad liegt in einem Volume, in dbfs:/ oder in einem Bucket.</translation>
    </message>
    <message>
        <source>Flowbench drafted these inputs from the job&apos;s code. They show that the job runs, not that it is right.</source>
        <translation>Flowbench hat diese Eingaben aus dem Code des Jobs entworfen. Sie zeigen, dass der Job läuft, nicht dass er richtig ist.</translation>
    </message>
    <message>
        <source>Round %1 of at most %2: running the job to learn what it reads</source>
        <translation>Runde %1 von höchstens %2: Der Job läuft, damit sich zeigt, was er liest</translation>
    </message>
    <message>
        <source>Running the drafted scenario</source>
        <translation>Das entworfene Szenario läuft</translation>
    </message>
    <message>
        <source>The name of a scenario&apos;s file ends in %1.</source>
        <translation>Der Name einer Szenariodatei endet auf %1.</translation>
    </message>
    <message>
        <source>%1 exists already. Choose another name, or name that file as the scenario to add to.</source>
        <translation>%1 gibt es schon. Wählen Sie einen anderen Namen, oder geben Sie diese Datei als das Szenario an, das ergänzt werden soll.</translation>
    </message>
    <message>
        <source>The draft could not work out what %1 holds. Give it in the scenario, and draft again.</source>
        <translation>Der Entwurf konnte nicht herausfinden, was %1 enthält. Geben Sie es im Szenario vor, und entwerfen Sie erneut.</translation>
    </message>
    <message>
        <source>The column %1 could also belong to %2.</source>
        <translation>Die Spalte %1 könnte auch zu %2 gehören.</translation>
    </message>
    <message>
        <source>It got both %1 and %2. One of them may be misspelt.</source>
        <translation>Die Eingabe hat sowohl %1 als auch %2 erhalten. Eines davon ist vielleicht falsch geschrieben.</translation>
    </message>
    <message>
        <source>The job also uses %1. One of the two may be misspelt.</source>
        <translation>Der Job verwendet auch %1. Einer der beiden Namen ist vielleicht falsch geschrieben.</translation>
    </message>
    <message>
        <source>No drafted row meets %1. Add one that does.</source>
        <translation>Keine entworfene Zeile erfüllt %1. Fügen Sie eine passende hinzu.</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>%1 wurde geschrieben.</translation>
    </message>
    <message>
        <source>Inputs:</source>
        <translation>Eingaben:</translation>
    </message>
    <message>
        <source>Guesses:</source>
        <translation>Vermutungen:</translation>
    </message>
    <message>
        <source>Names that look like typos:</source>
        <translation>Namen, die nach Tippfehlern aussehen:</translation>
    </message>
    <message>
        <source>Empty outputs:</source>
        <translation>Leere Ausgaben:</translation>
    </message>
    <message>
        <source>What remains:</source>
        <translation>Was noch offen ist:</translation>
    </message>
    <message>
        <source>A draft shows that the job runs, not that it is right. Check its outputs before you save them as a test.</source>
        <translation>Ein Entwurf zeigt, dass der Job läuft, nicht dass er richtig ist. Prüfen Sie die Ausgaben, bevor Sie sie als Test speichern.</translation>
    </message>
    <message>
        <source>The task &apos;%1&apos; stopped at: %2</source>
        <translation>Der Task &apos;%1&apos; ist hier stehen geblieben: %2</translation>
    </message>
    <message>
        <source>The rows could not be drafted. %1</source>
        <translation>Die Zeilen konnten nicht entworfen werden. %1</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; makes %2. To run it first, add to the scenario: given: {jobs: [%3]}</source>
        <translation>Der Job &apos;%1&apos; erzeugt %2. Damit er zuerst läuft, ergänzen Sie im Szenario: given: {jobs: [%3]}</translation>
    </message>
    <message>
        <source>To have the missing inputs drafted, run: flowbench draft %1</source>
        <translation>Die fehlenden Eingaben entwirft dieser Befehl: flowbench draft %1</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; makes %2.</source>
        <translation>Der Job &apos;%1&apos; erzeugt %2.</translation>
    </message>
    <message>
        <source>This is the sample %1, as it is.</source>
        <translation>Dies ist die Beispieldatei %1, unverändert.</translation>
    </message>
    <message>
        <source>This is a placeholder.</source>
        <translation>Dies ist ein Platzhalter.</translation>
    </message>
    <message>
        <source>The job adds rows to this table and does not create it, so it starts empty.</source>
        <translation>Der Job fügt dieser Tabelle Zeilen hinzu und legt sie nicht an, daher ist sie anfangs leer.</translation>
    </message>
    <message>
        <source>The columns are those of the real table. The rows are made up.</source>
        <translation>Die Spalten sind die der echten Tabelle. Die Zeilen sind erfunden.</translation>
    </message>
    <message>
        <source>The columns are those that the code declares. The rows are made up.</source>
        <translation>Die Spalten sind die, die der Code deklariert. Die Zeilen sind erfunden.</translation>
    </message>
    <message>
        <source>The columns are those that the code uses. The rows are made up.</source>
        <translation>Die Spalten sind die, die der Code verwendet. Die Zeilen sind erfunden.</translation>
    </message>
    <message>
        <source>The history does not have the data with which &apos;%1&apos; started in the run %2.</source>
        <translation>Der Verlauf hat die Daten nicht, mit denen &apos;%1&apos; im Lauf %2 begonnen hat.</translation>
    </message>
    <message>
        <source>The run %1 is not that of a job with the task &apos;%2&apos;.</source>
        <translation>Der Lauf %1 gehört zu keinem Job mit dem Task &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>The task read more than %1 files. Take a run with less data.</source>
        <translation>Der Task hat mehr als %1 Dateien gelesen. Nehmen Sie einen Lauf mit weniger Daten.</translation>
    </message>
    <message>
        <source>One of the tables held a secret, so it was not kept.</source>
        <translation>Eine der Tabellen enthielt ein Secret und wurde daher nicht aufbewahrt.</translation>
    </message>
    <message>
        <source>The tables could not be read. %1</source>
        <translation>Die Tabellen konnten nicht gelesen werden. %1</translation>
    </message>
    <message>
        <source>Together they are too large.</source>
        <translation>Zusammen sind sie zu groß.</translation>
    </message>
    <message>
        <source>%1 has more than %2 rows. Take a run with less data.</source>
        <translation>%1 hat mehr als %2 Zeilen. Nehmen Sie einen Lauf mit weniger Daten.</translation>
    </message>
    <message>
        <source>The run %1 has no task &apos;%2&apos;.</source>
        <translation>Der Lauf %1 hat keinen Task &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>Name a new file that ends in %1.</source>
        <translation>Nennen Sie eine neue Datei, die auf %1 endet.</translation>
    </message>
    <message>
        <source>This runs one task on the inputs that it had in a run of its job.</source>
        <translation>Hier läuft ein einzelner Task mit den Eingaben, die er in einem Lauf seines Jobs hatte.</translation>
    </message>
    <message>
        <source>Given</source>
        <translation>Vorgegeben</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>Leer</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>Fehlt</translation>
    </message>
    <message>
        <source>Secret</source>
        <translation>Secret</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Code</translation>
    </message>
    <message>
        <source>the test makes only plain tables</source>
        <translation>der Test legt nur einfache Tabellen an</translation>
    </message>
    <message>
        <source>An answer cannot have both &apos;%1&apos; and &apos;%2&apos;.</source>
        <translation>Eine Antwort kann nicht zugleich &apos;%1&apos; und &apos;%2&apos; haben.</translation>
    </message>
    <message>
        <source>A route needs a url, such as &quot;https://api.example.test/v1/*&quot;.</source>
        <translation>Eine Route braucht eine url, etwa &quot;https://api.example.test/v1/*&quot;.</translation>
    </message>
    <message>
        <source>List at least one answer under responses.</source>
        <translation>Nennen Sie unter responses mindestens eine Antwort.</translation>
    </message>
    <message>
        <source>a host without a port, such as erp.example.test</source>
        <translation>Host ohne Port, etwa erp.example.test</translation>
    </message>
    <message>
        <source>a topic, in letters, digits, dots, hyphens and underscores</source>
        <translation>Topic aus Buchstaben, Ziffern, Punkten, Bindestrichen und Unterstrichen</translation>
    </message>
    <message>
        <source>The endpoint &apos;%1&apos; needs a reply.</source>
        <translation>Der Endpunkt &apos;%1&apos; braucht eine Antwort unter reply.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be in a volume, as in /Volumes/catalog/schema/volume, or start with /Workspace, dbfs:/, /databricks-datasets or a cloud&apos;s scheme, such as s3://</source>
        <translation>&apos;%1&apos; muss in einem Volume liegen, wie in /Volumes/catalog/schema/volume, oder mit /Workspace, dbfs:/, /databricks-datasets oder dem Schema einer Cloud wie s3:// beginnen</translation>
    </message>
    <message>
        <source>a status from 200 to 599</source>
        <translation>ein Status von 200 bis 599</translation>
    </message>
    <message>
        <source>a URL that starts with http:// or https://</source>
        <translation>eine URL, die mit http:// oder https:// beginnt</translation>
    </message>
    <message>
        <source>a method, such as GET or POST</source>
        <translation>eine Methode wie GET oder POST</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is larger than the %2 MB that it may be.</source>
        <translation>&apos;%1&apos; ist größer als die erlaubten %2 MB.</translation>
    </message>
    <message>
        <source>The topic %1 could not be made from %2. %3</source>
        <translation>Das Topic %1 ließ sich nicht aus %2 anlegen. %3</translation>
    </message>
    <message>
        <source>The answer to %1 held a secret, so its body was left out.</source>
        <translation>Die Antwort auf %1 enthielt ein Secret, daher fehlt ihr Inhalt.</translation>
    </message>
    <message>
        <source>No request reached a real server, so nothing was recorded.</source>
        <translation>Keine Anfrage hat einen echten Server erreicht, daher wurde nichts aufgezeichnet.</translation>
    </message>
    <message numerus="yes">
        <source>Added %n route(s) to %1. Read the answers before you commit them, and take out network: allow to run offline.</source>
        <translation>
            <numerusform>%n Route wurde zu %1 hinzugefügt. Lesen Sie die Antworten vor dem Commit, und entfernen Sie network: allow, um offline zu arbeiten.</numerusform>
            <numerusform>%n Routen wurden zu %1 hinzugefügt. Lesen Sie die Antworten vor dem Commit, und entfernen Sie network: allow, um offline zu arbeiten.</numerusform>
        </translation>
    </message>
    <message>
        <source>Database</source>
        <translation>Datenbank</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>Topic</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>Endpunkt</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Add schema.table</source>
        <translation>schema.table hinzufügen</translation>
    </message>
    <message>
        <source>Add a database by its host</source>
        <translation>Datenbank mit ihrem Host hinzufügen</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>Methode</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>Beliebig</translation>
    </message>
    <message>
        <source>Or text</source>
        <translation>Oder Text</translation>
    </message>
    <message>
        <source>Or file</source>
        <translation>Oder Datei</translation>
    </message>
    <message>
        <source>Or error</source>
        <translation>Oder Fehler</translation>
    </message>
    <message>
        <source>Or in turn</source>
        <translation>Oder der Reihe nach</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Headers</source>
        <translation>Header</translation>
    </message>
    <message>
        <source>Add a URL, where * is any text</source>
        <translation>URL hinzufügen; * steht für beliebigen Text</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>Antwort</translation>
    </message>
    <message>
        <source>Add an endpoint or an ai_ function</source>
        <translation>Endpunkt oder ai_-Funktion hinzufügen</translation>
    </message>
    <message>
        <source>HTTP answers</source>
        <translation>HTTP-Antworten</translation>
    </message>
    <message>
        <source>Outside databases</source>
        <translation>Externe Datenbanken</translation>
    </message>
    <message>
        <source>Kafka topics</source>
        <translation>Kafka-Topics</translation>
    </message>
    <message>
        <source>Add a topic</source>
        <translation>Topic hinzufügen</translation>
    </message>
    <message>
        <source>Replies of models</source>
        <translation>Antworten von Modellen</translation>
    </message>
    <message>
        <source>No answer</source>
        <translation>Keine Antwort</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>Anfrage</translation>
    </message>
    <message numerus="yes">
        <source>%n record(s)</source>
        <translation>
            <numerusform>%n Datensatz</numerusform>
            <numerusform>%n Datensätze</numerusform>
        </translation>
    </message>
    <message>
        <source>MLflow run</source>
        <translation>MLflow-Lauf</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message numerus="yes">
        <source>%n version(s)</source>
        <translation>
            <numerusform>%n Version</numerusform>
            <numerusform>%n Versionen</numerusform>
        </translation>
    </message>
    <message>
        <source>Outside services</source>
        <translation>Externe Dienste</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Expect This Result</source>
        <translation>Dieses Ergebnis erwarten</translation>
    </message>
    <message>
        <source>After a run, its requests, databases, topics and MLflow runs appear here.</source>
        <translation>Nach einem Lauf erscheinen hier seine Anfragen, Datenbanken, Topics und MLflow-Läufe.</translation>
    </message>
    <message>
        <source>This run used no stand-in for an outside service.</source>
        <translation>Dieser Lauf hat keinen Ersatz für einen externen Dienst benutzt.</translation>
    </message>
    <message>
        <source>This task used no stand-in for an outside service.</source>
        <translation>Dieser Task hat keinen Ersatz für einen externen Dienst benutzt.</translation>
    </message>
    <message>
        <source>To dismiss a finding, give its kind and your reason.</source>
        <translation>Um einen Befund zu verwerfen, geben Sie seine Art und Ihren Grund an.</translation>
    </message>
    <message numerus="yes">
        <source>%n missing row(s)</source>
        <translation>
            <numerusform>%n fehlende Zeile</numerusform>
            <numerusform>%n fehlende Zeilen</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n other row(s)</source>
        <translation>
            <numerusform>%n andere Zeile</numerusform>
            <numerusform>%n andere Zeilen</numerusform>
        </translation>
    </message>
    <message>
        <source>Write &apos;%1&apos; as a map from a key of the bundle to its defaults.</source>
        <translation>Schreiben Sie &apos;%1&apos; als Zuordnung von einem Schlüssel des Bundles zu seinen Vorgaben.</translation>
    </message>
    <message>
        <source>finding: %1</source>
        <translation>Befund: %1</translation>
    </message>
    <message>
        <source>%1: expected other rows</source>
        <translation>%1: Andere Zeilen wurden erwartet</translation>
    </message>
    <message>
        <source>it does not show the rows inside a query</source>
        <translation>es zeigt die Zeilen innerhalb einer Abfrage nicht</translation>
    </message>
    <message>
        <source>only a local run checks a table&apos;s rows</source>
        <translation>nur ein lokaler Lauf prüft die Zeilen einer Tabelle</translation>
    </message>
    <message>
        <source>Expect the rows of a query.</source>
        <translation>Erwarten Sie die Zeilen einer Abfrage.</translation>
    </message>
    <message>
        <source>&apos;unique&apos; lists keys, each a column or a list of columns, as in [[order_id, line]].</source>
        <translation>&apos;unique&apos; nennt Schlüssel, jeweils eine Spalte oder eine Liste von Spalten, wie in [[order_id, line]].</translation>
    </message>
    <message>
        <source>&apos;not_null&apos; lists columns, as in [amount].</source>
        <translation>&apos;not_null&apos; nennt Spalten, wie in [amount].</translation>
    </message>
    <message>
        <source>&apos;rows&apos; names a file that has the table&apos;s rows, as in sales.csv.</source>
        <translation>&apos;rows&apos; nennt eine Datei mit den Zeilen der Tabelle, wie in sales.csv.</translation>
    </message>
    <message>
        <source>Checking the rows of the tables</source>
        <translation>Die Zeilen der Tabellen werden geprüft</translation>
    </message>
    <message>
        <source>The bundle is in no Git repository.</source>
        <translation>Das Bundle liegt in keinem Git-Repository.</translation>
    </message>
    <message>
        <source>Git cannot give the code of &apos;%1&apos;.</source>
        <translation>Git kann den Code von &apos;%1&apos; nicht liefern.</translation>
    </message>
    <message>
        <source>Running the code of %1</source>
        <translation>Der Code von %1 läuft</translation>
    </message>
    <message>
        <source>Running the code of the working tree</source>
        <translation>Der Code des Arbeitsverzeichnisses läuft</translation>
    </message>
    <message>
        <source>Running it again, to see what differs between any two runs</source>
        <translation>Er läuft erneut, um zu sehen, worin sich alle Läufe unterscheiden</translation>
    </message>
    <message>
        <source>The results of %1 differ from those on %2</source>
        <translation>Die Ergebnisse von %1 weichen von denen auf %2 ab</translation>
    </message>
    <message>
        <source>The results of %1 are the same as on %2</source>
        <translation>Die Ergebnisse von %1 sind dieselben wie auf %2</translation>
    </message>
    <message>
        <source>Not all results of %1 could be compared with those on %2</source>
        <translation>Nicht alle Ergebnisse von %1 ließen sich mit denen auf %2 vergleichen</translation>
    </message>
    <message>
        <source>This change</source>
        <translation>Diese Änderung</translation>
    </message>
    <message>
        <source>(absent)</source>
        <translation>(fehlt)</translation>
    </message>
    <message>
        <source>Running the scenario as it is</source>
        <translation>Das Szenario läuft unverändert</translation>
    </message>
    <message>
        <source>%1 of %2 tried. Next: %3</source>
        <translation>%1 von %2 versucht. Als Nächstes: %3</translation>
    </message>
    <message>
        <source>%1, with %2 more</source>
        <translation>%1, mit %2 weiteren</translation>
    </message>
    <message>
        <source>%1 went from %2 to %3.</source>
        <translation>%1 hat sich von %2 zu %3 geändert.</translation>
    </message>
    <message>
        <source>%1 without rows</source>
        <translation>%1 ohne Zeilen</translation>
    </message>
    <message>
        <source>a repeated row in %1</source>
        <translation>eine wiederholte Zeile in %1</translation>
    </message>
    <message>
        <source>a NULL in %1 of %2</source>
        <translation>ein NULL in %1 von %2</translation>
    </message>
    <message>
        <source>an unknown %1 in %2</source>
        <translation>ein unbekannter Wert von %1 in %2</translation>
    </message>
    <message>
        <source>the job run twice</source>
        <translation>der Job zweimal ausgeführt</translation>
    </message>
    <message>
        <source>each task run again after it has written</source>
        <translation>jeder Task nach dem Schreiben erneut ausgeführt</translation>
    </message>
    <message>
        <source>It copes with %1</source>
        <translation>Er verkraftet: %1</translation>
    </message>
    <message>
        <source>The scenario does not have this expectation any more.</source>
        <translation>Das Szenario hat diese Erwartung nicht mehr.</translation>
    </message>
    <message>
        <source>%1 is also an input of the scenario, so it is not rewritten.</source>
        <translation>%1 ist auch eine Eingabe des Szenarios und wird daher nicht überschrieben.</translation>
    </message>
    <message>
        <source>%1 has more than %2 rows, which are too many for a file.</source>
        <translation>%1 hat mehr als %2 Zeilen; das sind zu viele für eine Datei.</translation>
    </message>
    <message>
        <source>The rows would go to %1, which is there already.</source>
        <translation>Die Zeilen kämen in %1, doch diese Datei gibt es schon.</translation>
    </message>
    <message>
        <source>A finding in %1 is dismissed: %2</source>
        <translation>Ein Befund in %1 ist verworfen: %2</translation>
    </message>
    <message>
        <source>&apos;idempotent&apos; adds a second run of its own, so the scenario cannot have &apos;then&apos;.</source>
        <translation>&apos;idempotent&apos; fügt selbst einen zweiten Lauf hinzu; daher kann das Szenario kein &apos;then&apos; haben.</translation>
    </message>
    <message>
        <source>The history does not have the data from before %1.</source>
        <translation>Der Verlauf hat die Daten von vor %1 nicht.</translation>
    </message>
    <message>
        <source>Reading the tables that the run wrote</source>
        <translation>Die vom Lauf geschriebenen Tabellen werden gelesen</translation>
    </message>
    <message>
        <source>Comparing the rows of both runs</source>
        <translation>Die Zeilen beider Läufe werden verglichen</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>Failed checks</source>
        <translation>Fehlgeschlagene Prüfungen</translation>
    </message>
    <message>
        <source>Tables that were only read</source>
        <translation>Nur gelesene Tabellen</translation>
    </message>
    <message>
        <source>Tables that were written</source>
        <translation>Geschriebene Tabellen</translation>
    </message>
    <message>
        <source>Stand-ins</source>
        <translation>Ersatzdienste</translation>
    </message>
    <message>
        <source>Paths</source>
        <translation>Pfade</translation>
    </message>
    <message>
        <source>HTTP requests</source>
        <translation>HTTP-Anfragen</translation>
    </message>
    <message>
        <source>MLflow runs</source>
        <translation>MLflow-Läufe</translation>
    </message>
    <message>
        <source>Fixtures</source>
        <translation>Testdaten</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Befunde</translation>
    </message>
    <message>
        <source>outdated</source>
        <translation>veraltet</translation>
    </message>
    <message numerus="yes">
        <source>%n finding(s)</source>
        <translation>
            <numerusform>%n Befund</numerusform>
            <numerusform>%n Befunde</numerusform>
        </translation>
    </message>
    <message>
        <source>Not as expected</source>
        <translation>Nicht wie erwartet</translation>
    </message>
    <message>
        <source>This data lies outside the repository, so the scenario would not run on another machine:

%1

Copy it into %2? Choose No to use it where it is.</source>
        <translation>Diese Daten liegen außerhalb des Repositorys; auf einem anderen Rechner liefe das Szenario daher nicht:

%1

Nach %2 kopieren? Wählen Sie Nein, um sie dort zu verwenden, wo sie liegen.</translation>
    </message>
    <message>
        <source>The data was not copied.</source>
        <translation>Die Daten wurden nicht kopiert.</translation>
    </message>
    <message>
        <source>Run only this, for one item</source>
        <translation>Nur dies ausführen, für ein Element</translation>
    </message>
    <message>
        <source>Run only this task</source>
        <translation>Nur diesen Task ausführen</translation>
    </message>
    <message>
        <source>%L1 NULL</source>
        <translation>%L1 NULL</translation>
    </message>
    <message>
        <source>about %L1 distinct</source>
        <translation>etwa %L1 verschiedene</translation>
    </message>
    <message>
        <source>%L1 distinct</source>
        <translation>%L1 verschiedene</translation>
    </message>
    <message>
        <source>The bars go from %1 to %2.</source>
        <translation>Die Balken reichen von %1 bis %2.</translation>
    </message>
    <message>
        <source>Each bar is one value. The commonest is %1.</source>
        <translation>Jeder Balken ist ein Wert. Der häufigste ist %1.</translation>
    </message>
    <message>
        <source>The bars show a sample of the rows.</source>
        <translation>Die Balken zeigen eine Stichprobe der Zeilen.</translation>
    </message>
    <message numerus="yes">
        <source>%L1 of %Ln row(s)</source>
        <translation>
            <numerusform>%L1 von %Ln Zeile</numerusform>
            <numerusform>%L1 von %Ln Zeilen</numerusform>
        </translation>
    </message>
    <message>
        <source>Accept the new value</source>
        <translation>Neuen Wert übernehmen</translation>
    </message>
    <message>
        <source>This expectation is a rule and not a plain value. Change it in the Expect tab.</source>
        <translation>Diese Erwartung ist eine Regel und kein einfacher Wert. Ändern Sie sie im Reiter Erwarten.</translation>
    </message>
    <message>
        <source>The given table %1 has changed.</source>
        <translation>Die gegebene Tabelle %1 hat sich geändert.</translation>
    </message>
    <message>
        <source>The given file %1 has changed.</source>
        <translation>Die gegebene Datei %1 hat sich geändert.</translation>
    </message>
    <message>
        <source>Its code, or a file that it may use, has changed.</source>
        <translation>Sein Code oder eine Datei, die er verwenden könnte, hat sich geändert.</translation>
    </message>
    <message>
        <source>The job&apos;s parameters have changed.</source>
        <translation>Die Parameter des Jobs haben sich geändert.</translation>
    </message>
    <message>
        <source>Its settings in the bundle have changed.</source>
        <translation>Seine Einstellungen im Bundle haben sich geändert.</translation>
    </message>
    <message>
        <source>The rows at %1 differ: %2, %3.</source>
        <translation>Die Zeilen bei %1 weichen ab: %2, %3.</translation>
    </message>
    <message>
        <source>Suspect</source>
        <translation>Verdächtig</translation>
    </message>
    <message>
        <source>Not tried</source>
        <translation>Nicht versucht</translation>
    </message>
    <message>
        <source>Held</source>
        <translation>Bestanden</translation>
    </message>
    <message>
        <source>Rows of tables</source>
        <translation>Zeilen von Tabellen</translation>
    </message>
    <message>
        <source>Results of tasks</source>
        <translation>Ergebnisse von Tasks</translation>
    </message>
    <message>
        <source>Counts and columns of tables</source>
        <translation>Zeilenzahlen und Spalten von Tabellen</translation>
    </message>
    <message>
        <source>States</source>
        <translation>Zustände</translation>
    </message>
    <message numerus="yes">
        <source>%n row(s), in a file</source>
        <translation>
            <numerusform>%n Zeile, in einer Datei</numerusform>
            <numerusform>%n Zeilen, in einer Datei</numerusform>
        </translation>
    </message>
    <message>
        <source>a checksum of each column</source>
        <translation>eine Prüfsumme jeder Spalte</translation>
    </message>
    <message>
        <source>Choose my editor</source>
        <translation>Meinen Editor wählen</translation>
    </message>
    <message>
        <source>The command that opens a file, such as: %1</source>
        <translation>Der Befehl, der eine Datei öffnet, etwa: %1</translation>
    </message>
    <message>
        <source>&apos;%1&apos; could not be started. Name another program with File &gt; Choose My Editor.</source>
        <translation>&apos;%1&apos; ließ sich nicht starten. Nennen Sie unter Datei &gt; Meinen Editor wählen ein anderes Programm.</translation>
    </message>
    <message>
        <source>A copy that was not removed may still use it.</source>
        <translation>Eine Kopie, die nicht entfernt wurde, verwendet es vielleicht noch.</translation>
    </message>
    <message numerus="yes">
        <source>Removed %n resource(s) that the run %1 had left behind.</source>
        <translation>
            <numerusform>%n Ressource entfernt, die der Lauf %1 hinterlassen hatte.</numerusform>
            <numerusform>%n Ressourcen entfernt, die der Lauf %1 hinterlassen hatte.</numerusform>
        </translation>
    </message>
    <message>
        <source>dbt builds its models in the location that the project&apos;s own profile names.</source>
        <translation>dbt baut seine Modelle an dem Ort, den das eigene Profil des Projekts nennt.</translation>
    </message>
    <message>
        <source>A deploy to the target &apos;%1&apos; would delete %2, which the bundle no longer defines, so nothing was deployed or run. Add --no-deploy to copy what is deployed, or --confirm-deletions to allow the deletion.</source>
        <translation>Ein Deployment in das Target &apos;%1&apos; würde %2 löschen, was das Bundle nicht mehr definiert. Daher wurde nichts deployt oder ausgeführt. Mit --no-deploy wird das Deployte kopiert, --confirm-deletions erlaubt das Löschen.</translation>
    </message>
    <message>
        <source>Only a local run can continue from an earlier run, since that needs the earlier run&apos;s saved data.</source>
        <translation>Nur ein lokaler Lauf kann einen früheren fortsetzen, da er dessen gespeicherte Daten braucht.</translation>
    </message>
    <message>
        <source>To run anyway, add --accept-stale-reads.</source>
        <translation>Mit --accept-stale-reads startet der Lauf trotzdem.</translation>
    </message>
    <message>
        <source>The permission level &apos;%1&apos; cannot be set for a whole bundle.</source>
        <translation>Die Berechtigungsstufe &apos;%1&apos; lässt sich nicht für ein ganzes Bundle setzen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a known value of &apos;%2&apos;.</source>
        <translation>&apos;%1&apos; ist kein bekannter Wert von &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>%1 is a map or a list, so it cannot be inserted into text.</source>
        <translation>%1 ist eine Map oder Liste und lässt sich daher nicht in Text einfügen.</translation>
    </message>
    <message>
        <source>%1 cannot be resolved: there is no &apos;%2&apos;.</source>
        <translation>%1 lässt sich nicht auflösen: &apos;%2&apos; gibt es nicht.</translation>
    </message>
    <message>
        <source>To run that code, trust the folder in the window, or add --trust on the command line.</source>
        <translation>Um diesen Code auszuführen, vertrauen Sie dem Ordner im Fenster, oder geben Sie auf der Kommandozeile --trust an.</translation>
    </message>
    <message>
        <source>The code was not checked, since Python is not available.</source>
        <translation>Der Code wurde nicht geprüft, da Python nicht verfügbar ist.</translation>
    </message>
    <message>
        <source>Code or a cluster uses a feature that is not available locally.</source>
        <translation>Code oder ein Cluster verwendet eine Funktion, die lokal nicht verfügbar ist.</translation>
    </message>
    <message>
        <source>A dependency waits for an outcome that its task cannot have.</source>
        <translation>Eine Abhängigkeit wartet auf ein Ergebnis, das ihr Task nicht haben kann.</translation>
    </message>
    <message>
        <source>A scenario uses a setting or an expectation that works only in local runs.</source>
        <translation>Ein Szenario verwendet eine Einstellung oder Erwartung, die nur in lokalen Läufen funktioniert.</translation>
    </message>
    <message>
        <source>A task&apos;s key is missing, or another task has the same key.</source>
        <translation>Der Schlüssel eines Tasks fehlt, oder ein anderer Task hat denselben.</translation>
    </message>
    <message>
        <source>A task depends on a task that does not exist.</source>
        <translation>Ein Task hängt von einem Task ab, den es nicht gibt.</translation>
    </message>
    <message>
        <source>A task reads a task value that no upstream task sets.</source>
        <translation>Ein Task liest einen Task-Wert, den kein vorgelagerter Task setzt.</translation>
    </message>
    <message>
        <source>A notebook reads a widget that has no default and no parameter.</source>
        <translation>Ein Notebook liest ein Widget, das weder einen Standardwert noch einen Parameter hat.</translation>
    </message>
    <message>
        <source>The job parameter &apos;%1&apos; overrides this task parameter, so task &apos;%2&apos; never gets the value that is set here.</source>
        <translation>Der Job-Parameter &apos;%1&apos; überschreibt diesen Task-Parameter, daher erhält Task &apos;%2&apos; den hier gesetzten Wert nie.</translation>
    </message>
    <message>
        <source>%1 is not a known reference, so the task receives it as plain text. References start with job, task, tasks, input, workspace or backfill.</source>
        <translation>%1 ist keine bekannte Referenz, daher erhält der Task sie als einfachen Text. Referenzen beginnen mit job, task, tasks, input, workspace oder backfill.</translation>
    </message>
    <message>
        <source>It depends on the disabled task &apos;%1&apos;.</source>
        <translation>Er hängt vom deaktivierten Task &apos;%1&apos; ab.</translation>
    </message>
    <message>
        <source>Whether it runs depends on the result of &apos;%1&apos;.</source>
        <translation>Ob er läuft, hängt vom Ergebnis von &apos;%1&apos; ab.</translation>
    </message>
    <message>
        <source>It depends on &apos;%1&apos;, which will not succeed.</source>
        <translation>Er hängt von &apos;%1&apos; ab, das nicht erfolgreich sein wird.</translation>
    </message>
    <message>
        <source>It depends on &apos;%1&apos;, which will not run.</source>
        <translation>Er hängt von &apos;%1&apos; ab, das nicht laufen wird.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; waits for an outcome of &apos;%2&apos;, which is not an if/else task.</source>
        <translation>Task &apos;%1&apos; wartet auf ein Ergebnis von &apos;%2&apos;, das kein If/else-Task ist.</translation>
    </message>
    <message>
        <source>This run does not use it. To run anyway, add this to the scenario: %1</source>
        <translation>Dieser Lauf verwendet es nicht. Um ihn trotzdem zu starten, ergänzen Sie im Szenario: %1</translation>
    </message>
    <message>
        <source>The run did not finish.</source>
        <translation>Der Lauf wurde nicht abgeschlossen.</translation>
    </message>
    <message>
        <source>The run ended %1. If you intend that, set expect.result to it.</source>
        <translation>Der Lauf endete mit %1. Wenn das beabsichtigt ist, setzen Sie expect.result darauf.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a valid header name.</source>
        <translation>&apos;%1&apos; ist kein gültiger Header-Name.</translation>
    </message>
    <message>
        <source>The permission level &apos;%1&apos; cannot be granted on the job&apos;s copy.</source>
        <translation>Die Berechtigungsstufe &apos;%1&apos; lässt sich für die Kopie des Jobs nicht vergeben.</translation>
    </message>
    <message>
        <source>When stop_after ends a run, its result is CANCELED. For the scenario to pass, add expect: {result: CANCELED}</source>
        <translation>Wenn stop_after einen Lauf beendet, ist sein Ergebnis CANCELED. Damit das Szenario besteht, ergänzen Sie expect: {result: CANCELED}</translation>
    </message>
    <message>
        <source>Permissions cannot be patched. Use the scenario&apos;s own key &apos;permissions&apos; instead.</source>
        <translation>Berechtigungen lassen sich nicht patchen. Verwenden Sie stattdessen den Schlüssel &apos;permissions&apos; des Szenarios.</translation>
    </message>
    <message>
        <source>full_refresh covers every table, so it cannot be combined with a selection of tables.</source>
        <translation>full_refresh umfasst alle Tabellen und lässt sich daher nicht mit einer Auswahl von Tabellen kombinieren.</translation>
    </message>
    <message>
        <source>Task &apos;%1&apos; reads {{%2}}, but no task sets that value in this run.</source>
        <translation>Task &apos;%1&apos; liest {{%2}}, aber kein Task setzt diesen Wert in diesem Lauf.</translation>
    </message>
    <message>
        <source>Only the stub of a SQL task can have rows, and &apos;%1&apos; is not a SQL task.</source>
        <translation>Nur der Stub eines SQL-Tasks kann Zeilen haben, und &apos;%1&apos; ist kein SQL-Task.</translation>
    </message>
    <message>
        <source>The job parameter &apos;%1&apos; overrides this parameter of task &apos;%2&apos;. Set it under params instead.</source>
        <translation>Der Job-Parameter &apos;%1&apos; überschreibt diesen Parameter von Task &apos;%2&apos;. Setzen Sie ihn stattdessen unter params.</translation>
    </message>
    <message>
        <source>The task &apos;%1&apos; takes no parameters. To set those of a loop&apos;s body, use the body&apos;s own task key.</source>
        <translation>Der Task &apos;%1&apos; nimmt keine Parameter. Um die eines Schleifenrumpfs zu setzen, verwenden Sie dessen eigenen Task-Schlüssel.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be combined with &apos;task&apos;, which runs only &apos;%2&apos;. Remove one of them.</source>
        <translation>&apos;%1&apos; lässt sich nicht mit &apos;task&apos; kombinieren, das nur &apos;%2&apos; ausführt. Entfernen Sie eines von beiden.</translation>
    </message>
    <message>
        <source>The job reads {{%1}}, but the scenario does not set it, so it gets the value of a run started by hand. To test another value, set it under &apos;trigger&apos;.</source>
        <translation>Der Job liest {{%1}}, aber das Szenario setzt es nicht. Es erhält daher den Wert eines von Hand gestarteten Laufs. Um einen anderen Wert zu testen, setzen Sie ihn unter &apos;trigger&apos;.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; works only in local runs: on Databricks the job calls the real service. Leave it out, or stub the tasks that call it.</source>
        <translation>&apos;%1&apos; funktioniert nur in lokalen Läufen: Auf Databricks ruft der Job den echten Dienst auf. Lassen Sie es weg, oder ersetzen Sie die aufrufenden Tasks durch Stubs.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; works only in local runs: Flowbench creates none of these on Databricks.</source>
        <translation>&apos;%1&apos; funktioniert nur in lokalen Läufen: Auf Databricks legt Flowbench nichts davon an.</translation>
    </message>
    <message>
        <source>&apos;now&apos; works only in local runs: Flowbench cannot set the clock on Databricks. Leave it out, and give the job its date as a parameter.</source>
        <translation>&apos;now&apos; funktioniert nur in lokalen Läufen: Auf Databricks kann Flowbench die Uhr nicht stellen. Lassen Sie es weg, und übergeben Sie dem Job sein Datum als Parameter.</translation>
    </message>
    <message>
        <source>&apos;network: deny&apos; works only in local runs: Flowbench cannot keep tasks on Databricks off the network. Leave it out, since local runs deny the network by default.</source>
        <translation>&apos;network: deny&apos; funktioniert nur in lokalen Läufen: Auf Databricks kann Flowbench Tasks nicht vom Netz fernhalten. Lassen Sie es weg, da lokale Läufe das Netz standardmäßig sperren.</translation>
    </message>
    <message>
        <source>&apos;strict&apos; works only in local runs: on Databricks the run sees every schema that exists, and Flowbench supplies nothing that is missing. Leave it out.</source>
        <translation>&apos;strict&apos; funktioniert nur in lokalen Läufen: Auf Databricks sieht der Lauf jedes vorhandene Schema, und Flowbench ergänzt nichts Fehlendes. Lassen Sie es weg.</translation>
    </message>
    <message>
        <source>&apos;idempotent&apos; works only in local runs, since only they keep their data. Leave it out.</source>
        <translation>&apos;idempotent&apos; funktioniert nur in lokalen Läufen, da nur sie ihre Daten aufbewahren. Lassen Sie es weg.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a valid regular expression: %2.</source>
        <translation>&apos;%1&apos; ist kein gültiger regulärer Ausdruck: %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; still runs although it depends on the disabled task &apos;%2&apos;, because its run_if is %3.</source>
        <translation>&apos;%1&apos; läuft trotzdem, obwohl es vom deaktivierten Task &apos;%2&apos; abhängt, denn sein run_if ist %3.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not an operator. The operators are %2.</source>
        <translation>&apos;%1&apos; ist kein Operator. Die Operatoren sind %2.</translation>
    </message>
    <message>
        <source>$absent can be combined only with $since, because an absent value cannot be compared.</source>
        <translation>$absent lässt sich nur mit $since kombinieren, da sich ein fehlender Wert nicht vergleichen lässt.</translation>
    </message>
    <message>
        <source>although a finding suggests that it is wrong</source>
        <translation>obwohl ein Befund nahelegt, dass es falsch ist</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not allowed at this place in the expression.</source>
        <translation>&apos;%1&apos; ist an dieser Stelle des Ausdrucks nicht erlaubt.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; matches several runs in the history, such as %2 and %3. Give more of the id.</source>
        <translation>&apos;%1&apos; passt auf mehrere Läufe im Verlauf, etwa %2 und %3. Geben Sie mehr von der ID an.</translation>
    </message>
    <message>
        <source>The run %1 has not finished yet.</source>
        <translation>Der Lauf %1 ist noch nicht beendet.</translation>
    </message>
    <message>
        <source>Flowbench stopped watching this run before it ended. It may have continued in its workspace.</source>
        <translation>Flowbench hat diesen Lauf nicht bis zum Ende beobachtet. Er ist in seinem Workspace vielleicht weitergelaufen.</translation>
    </message>
    <message>
        <source>The run %1 did not finish, so its tables are not known.</source>
        <translation>Der Lauf %1 wurde nicht abgeschlossen, daher sind seine Tabellen nicht bekannt.</translation>
    </message>
    <message>
        <source>stand-ins for outside services exist only in local runs</source>
        <translation>Ersatzdienste für externe Dienste gibt es nur in lokalen Läufen</translation>
    </message>
    <message>
        <source>&apos;%1&apos; and &apos;%2&apos; ran at the same time and both wrote %3, so Flowbench cannot undo the writes of &apos;%1&apos; and keep those of &apos;%2&apos;.</source>
        <translation>&apos;%1&apos; und &apos;%2&apos; liefen gleichzeitig und haben beide %3 geschrieben. Flowbench kann daher nicht die Schreibvorgänge von &apos;%1&apos; zurücknehmen und die von &apos;%2&apos; behalten.</translation>
    </message>
    <message>
        <source>Part of the bundle is defined by Python code. Add --trust to run that code.</source>
        <translation>Ein Teil des Bundles wird durch Python-Code definiert. Mit --trust wird dieser Code ausgeführt.</translation>
    </message>
    <message>
        <source>In local runs, %1 gets the placeholder id %2.</source>
        <translation>In lokalen Läufen erhält %1 die Platzhalter-ID %2.</translation>
    </message>
    <message>
        <source>The task &apos;%1&apos; should create %2, so the draft does not supply it. Check that the task creates it, and that it runs first.</source>
        <translation>Der Task &apos;%1&apos; sollte %2 anlegen, daher liefert der Entwurf es nicht. Prüfen Sie, ob der Task es anlegt und ob er zuerst läuft.</translation>
    </message>
    <message>
        <source>The missing column cannot come from a drafted input, since the code or a given table has already fixed the columns. Check the column&apos;s name.</source>
        <translation>Die fehlende Spalte kann aus keiner entworfenen Eingabe kommen, da der Code oder eine vorgegebene Tabelle die Spalten schon festgelegt hat. Prüfen Sie den Namen der Spalte.</translation>
    </message>
    <message>
        <source>No drafted input can fix this error. Stub the task in the scenario, and draft again.</source>
        <translation>Keine entworfene Eingabe kann diesen Fehler beheben. Ersetzen Sie den Task im Szenario durch einen Stub, und entwerfen Sie erneut.</translation>
    </message>
    <message>
        <source>If the code is wrong, fix it. If the drafted rows are wrong, edit their files and run the scenario.</source>
        <translation>Wenn der Code falsch ist, korrigieren Sie ihn. Wenn die entworfenen Zeilen falsch sind, bearbeiten Sie deren Dateien und führen das Szenario aus.</translation>
    </message>
    <message>
        <source>Flowbench could not tell which fields the code reads from this response. Put a response of the real service in its file.</source>
        <translation>Flowbench konnte nicht erkennen, welche Felder der Code aus dieser Antwort liest. Tragen Sie eine Antwort des echten Dienstes in ihre Datei ein.</translation>
    </message>
    <message>
        <source>The value &apos;%1&apos; is a guess from the parameter&apos;s name.</source>
        <translation>Der Wert &apos;%1&apos; ist aus dem Namen des Parameters geraten.</translation>
    </message>
    <message>
        <source>This table is empty, since no drafted row reached it. If it should have rows, add an input row that does.</source>
        <translation>Diese Tabelle ist leer, da keine entworfene Zeile sie erreicht hat. Wenn sie Zeilen haben soll, ergänzen Sie eine Eingabezeile, die sie erreicht.</translation>
    </message>
    <message>
        <source>Each response has the fields that the code reads. The values are made up.</source>
        <translation>Jede Antwort hat die Felder, die der Code liest. Die Werte sind erfunden.</translation>
    </message>
    <message>
        <source>This is the data that the task started with in that run.</source>
        <translation>Mit diesen Daten ist der Task in jenem Lauf gestartet.</translation>
    </message>
    <message>
        <source>These were not compared, since they change in every run: %1</source>
        <translation>Diese wurden nicht verglichen, da sie sich in jedem Lauf ändern: %1</translation>
    </message>
    <message>
        <source>The results of &apos;%1&apos; contained a secret, so they were not saved and cannot be reused.</source>
        <translation>Die Ergebnisse von &apos;%1&apos; enthielten ein Secret. Sie wurden daher nicht gespeichert und lassen sich nicht wiederverwenden.</translation>
    </message>
    <message>
        <source>The run %1 has no saved data to continue from: nothing ran, or it was imported without data.</source>
        <translation>Der Lauf %1 hat keine gespeicherten Daten zum Fortsetzen: Es lief nichts, oder er wurde ohne Daten importiert.</translation>
    </message>
    <message>
        <source>The change cannot be narrowed down to single tasks.</source>
        <translation>Die Änderung lässt sich nicht auf einzelne Tasks eingrenzen.</translation>
    </message>
    <message>
        <source>The run %1 ran on %2, so you cannot continue from it. Only a local run saves its data.</source>
        <translation>Der Lauf %1 lief auf %2 und lässt sich daher nicht fortsetzen. Nur lokale Läufe speichern ihre Daten.</translation>
    </message>
    <message>
        <source>The run %1 belongs to &apos;%2&apos;, not to &apos;%3&apos;.</source>
        <translation>Der Lauf %1 gehört zu &apos;%2&apos;, nicht zu &apos;%3&apos;.</translation>
    </message>
    <message>
        <source>This run cannot be saved as a test, since it did not finish. %1</source>
        <translation>Dieser Lauf lässt sich nicht als Test speichern, da er nicht abgeschlossen wurde. %1</translation>
    </message>
    <message>
        <source>This run cannot be saved as a test, since no task ran.</source>
        <translation>Dieser Lauf lässt sich nicht als Test speichern, da kein Task lief.</translation>
    </message>
    <message>
        <source>The deploy would delete %1, which the bundle no longer defines. Allow that?</source>
        <translation>Das Deployment würde %1 löschen, was das Bundle nicht mehr definiert. Erlauben?</translation>
    </message>
    <message>
        <source>imitated</source>
        <translation>imitiert</translation>
    </message>
    <message numerus="yes">
        <source>The Result tab lists %n more.</source>
        <translation>
            <numerusform>Der Tab &apos;Ergebnis&apos; nennt %n weitere.</numerusform>
            <numerusform>Der Tab &apos;Ergebnis&apos; nennt %n weitere.</numerusform>
        </translation>
    </message>
    <message>
        <source>You can also right-click a result of the run to expect it. Other paths are tables.NAME.count and queries.NAME. A value may be a list, or use $contains, $regex, $count, $between, $unordered or $includes, as in {$count: &quot;&gt;=1&quot;}.</source>
        <translation>Sie können auch ein Ergebnis des Laufs mit der rechten Maustaste anklicken, um es zu erwarten. Weitere Pfade sind tables.NAME.count und queries.NAME. Ein Wert kann eine Liste sein oder $contains, $regex, $count, $between, $unordered oder $includes verwenden, etwa {$count: &quot;&gt;=1&quot;}.</translation>
    </message>
    <message>
        <source>Looked up on Databricks; a local run gets a placeholder id</source>
        <translation>Wird auf Databricks nachgeschlagen; ein lokaler Lauf erhält eine Platzhalter-ID</translation>
    </message>
    <message>
        <source>What this scenario tests</source>
        <translation>Was dieses Szenario testet</translation>
    </message>
    <message>
        <source>As in the job; e.g. 5m</source>
        <translation>Wie im Job; z. B. 5m</translation>
    </message>
    <message>
        <source>Never; e.g. 30s</source>
        <translation>Nie; z. B. 30s</translation>
    </message>
    <message>
        <source>The real time; e.g. 2026-03-01T06:00:00Z</source>
        <translation>Die echte Zeit; z. B. 2026-03-01T06:00:00Z</translation>
    </message>
    <message>
        <source>None; e.g. [blocked-host]</source>
        <translation>Keine; z. B. [blocked-host]</translation>
    </message>
    <message>
        <source>You; or type keep, a user, an id or a group</source>
        <translation>Sie; oder keep, Benutzer, ID oder Gruppe eingeben</translation>
    </message>
    <message>
        <source>None; or type keep or a list</source>
        <translation>Keine; oder keep oder eine Liste eingeben</translation>
    </message>
    <message>
        <source>None; e.g. [analysts]</source>
        <translation>Keine; z. B. [analysts]</translation>
    </message>
    <message>
        <source>These settings are applied last. Name a task&apos;s setting as tasks.KEY.FIELD. The value null removes a setting.</source>
        <translation>Diese Einstellungen werden zuletzt angewendet. Die Einstellung eines Tasks heißt tasks.KEY.FIELD. Der Wert null entfernt eine Einstellung.</translation>
    </message>
    <message>
        <source>It overrides “%1” from %2.</source>
        <translation>Er überschreibt „%1“ aus %2.</translation>
    </message>
    <message>
        <source>The loop runs over this list, %1 at a time.</source>
        <translation>Die Schleife läuft über diese Liste, jeweils %1 gleichzeitig.</translation>
    </message>
    <message>
        <source>The next run starts only this task, on the given data.</source>
        <translation>Der nächste Lauf startet nur diesen Task, mit den vorgegebenen Daten.</translation>
    </message>
    <message>
        <source>The task&apos;s code does not run. Its dependencies and retries still apply.</source>
        <translation>Der Code des Tasks läuft nicht. Seine Abhängigkeiten und Wiederholungen gelten weiter.</translation>
    </message>
    <message>
        <source>Not passed: the result may differ on Databricks</source>
        <translation>Nicht bestanden: Das Ergebnis kann auf Databricks abweichen</translation>
    </message>
    <message>
        <source>Databricks reported no parameters for this task.</source>
        <translation>Databricks hat für diesen Task keine Parameter gemeldet.</translation>
    </message>
    <message>
        <source>Databricks does not list task values. When the run ends, Flowbench reads only those that are named in expectations, references or the code.</source>
        <translation>Databricks listet keine Task-Werte auf. Am Ende des Laufs liest Flowbench nur die, die in Erwartungen, Referenzen oder im Code genannt sind.</translation>
    </message>
    <message>
        <source>Databricks does not report what a task read and wrote, and Flowbench saves no data of runs there. Run the job locally to query its data or to see a table after each task.</source>
        <translation>Databricks meldet nicht, was ein Task gelesen und geschrieben hat, und Flowbench speichert keine Daten von Läufen dort. Führen Sie den Job lokal aus, um seine Daten abzufragen oder eine Tabelle nach jedem Task zu sehen.</translation>
    </message>
    <message>
        <source>The scenario&apos;s settings for this task have changed.</source>
        <translation>Die Einstellungen des Szenarios für diesen Task haben sich geändert.</translation>
    </message>
    <message>
        <source>A scenario setting that affects all tasks has changed.</source>
        <translation>Eine Einstellung des Szenarios, die alle Tasks betrifft, hat sich geändert.</translation>
    </message>
    <message>
        <source>Settings that make the test repeatable</source>
        <translation>Einstellungen, die den Test wiederholbar machen</translation>
    </message>
    <message numerus="yes">
        <source>Check %n finding(s) first, or the test may expect wrong data</source>
        <translation>
            <numerusform>Prüfen Sie zuerst %n Befund, sonst erwartet der Test vielleicht falsche Daten</numerusform>
            <numerusform>Prüfen Sie zuerst %n Befunde, sonst erwartet der Test vielleicht falsche Daten</numerusform>
        </translation>
    </message>
    <message>
        <source>It waits until nothing has changed for %1.</source>
        <translation>Er wartet, bis sich %1 lang nichts geändert hat.</translation>
    </message>
    <message>
        <source>Cannot listen on loopback: %1</source>
        <translation>Auf Loopback kann nicht gelauscht werden: %1</translation>
    </message>
    <message>
        <source>Signing in by OIDC needs the variable %1. %2</source>
        <translation>Die Anmeldung per OIDC braucht die Variable %1. %2</translation>
    </message>
    <message>
        <source>The CI service gave no OIDC token (status %1).</source>
        <translation>Der CI-Dienst hat kein OIDC-Token geliefert (Status %1).</translation>
    </message>
    <message>
        <source>Give the workflow the permission &apos;id-token: write&apos;.</source>
        <translation>Geben Sie dem Workflow die Berechtigung &apos;id-token: write&apos;.</translation>
    </message>
    <message>
        <source>Set it to $(System.AccessToken) in the step&apos;s env.</source>
        <translation>Setzen Sie sie im env des Schritts auf $(System.AccessToken).</translation>
    </message>
    <message>
        <source>Flowbench cannot sign in by &apos;%1&apos;. It has pat, oauth-m2m, external-browser, databricks-cli, azure-cli, azure-client-secret, github-oidc, azure-devops-oidc, env-oidc and file-oidc.</source>
        <translation>Flowbench kann sich nicht mit &apos;%1&apos; anmelden. Es kennt pat, oauth-m2m, external-browser, databricks-cli, azure-cli, azure-client-secret, github-oidc, azure-devops-oidc, env-oidc und file-oidc.</translation>
    </message>
    <message>
        <source>Cron schedules need Java. Run &apos;flowbench doctor --prepare&apos; to download it, or set JAVA_HOME.</source>
        <translation>Cron-Zeitpläne brauchen Java. Laden Sie es mit &apos;flowbench doctor --prepare&apos; herunter, oder setzen Sie JAVA_HOME.</translation>
    </message>
    <message>
        <source>This workflow runs every scenario in the same folder. Its paths start at the repository&apos;s root.</source>
        <translation>Dieser Workflow führt jedes Szenario im selben Ordner aus. Seine Pfade beginnen an der Wurzel des Repositorys.</translation>
    </message>
    <message>
        <source>Set the variable FLOWBENCH_WHEEL to the URL of Flowbench&apos;s wheel, or to its path in the repository.</source>
        <translation>Setzen Sie die Variable FLOWBENCH_WHEEL auf die URL des Wheels von Flowbench oder auf dessen Pfad im Repository.</translation>
    </message>
    <message>
        <source>not valid JSON in line %1: %2</source>
        <translation>kein gültiges JSON in Zeile %1: %2</translation>
    </message>
    <message>
        <source>its code did not run</source>
        <translation>ihr Code lief nicht</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2. To serve it all the same, give its Content-Type under headers.</source>
        <translation>&apos;%1&apos; ist %2. Um die Datei trotzdem auszuliefern, geben Sie ihren Content-Type unter headers an.</translation>
    </message>
    <message>
        <source>To see code in colour, install the program %1. Debian 12 and Ubuntu have it in the package libkf5syntaxhighlighting-tools.</source>
        <translation>Um Code in Farbe zu sehen, installieren Sie das Programm %1. Debian 12 und Ubuntu haben es im Paket libkf5syntaxhighlighting-tools.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::AttachDialog</name>
    <message>
        <source>Attach to a Run</source>
        <translation>Mit einem Lauf verbinden</translation>
    </message>
    <message>
        <source>Shows and keeps any run of the workspace, a production one too. Flowbench only reads it.</source>
        <translation>Zeigt einen beliebigen Lauf des Workspace und bewahrt ihn auf, auch aus der Produktion. Flowbench liest ihn nur.</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Lauf</translation>
    </message>
    <message>
        <source>Its id, or the address of its page</source>
        <translation>Seine ID oder die Adresse seiner Seite</translation>
    </message>
    <message>
        <source>Attach</source>
        <translation>Verbinden</translation>
    </message>
    <message>
        <source>Could not attach</source>
        <translation>Verbinden fehlgeschlagen</translation>
    </message>
    <message>
        <source>Asking for the run…</source>
        <translation>Lauf wird abgefragt…</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::BundleToolBar</name>
    <message>
        <source>Toolbar</source>
        <translation>Werkzeugleiste</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Target</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>Workspace</translation>
    </message>
    <message>
        <source>Change the target</source>
        <translation>Target wechseln</translation>
    </message>
    <message>
        <source>Runs on %1</source>
        <translation>Läuft auf %1</translation>
    </message>
    <message>
        <source>Databricks</source>
        <translation>Databricks</translation>
    </message>
    <message>
        <source>none</source>
        <translation>keines</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::CodePanel</name>
    <message>
        <source>Code</source>
        <translation>Code</translation>
    </message>
    <message>
        <source>Toggle &amp;Breakpoint</source>
        <translation>&amp;Haltepunkt umschalten</translation>
    </message>
    <message>
        <source>The code of the selected task appears here.</source>
        <translation>Hier erscheint der Code des ausgewählten Tasks.</translation>
    </message>
    <message>
        <source>Open in My &amp;Editor</source>
        <translation>In meinem &amp;Editor öffnen</translation>
    </message>
    <message>
        <source>Open in my editor</source>
        <translation>In meinem Editor öffnen</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::CommandPalette</name>
    <message>
        <source>Find a job, scenario, task or action</source>
        <translation>Job, Szenario, Task oder Aktion suchen</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>Treffer</translation>
    </message>
    <message>
        <source>Command palette</source>
        <translation>Befehlspalette</translation>
    </message>
    <message>
        <source>Nothing matches.</source>
        <translation>Keine Treffer.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ComparePanel</name>
    <message>
        <source>Key columns</source>
        <translation>Schlüsselspalten</translation>
    </message>
    <message>
        <source>Ignored columns</source>
        <translation>Ignorierte Spalten</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>Unterschiede</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>What</source>
        <translation>Was</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>Vorher</translation>
    </message>
    <message>
        <source>After</source>
        <translation>Nachher</translation>
    </message>
    <message>
        <source>Rows that differ</source>
        <translation>Abweichende Zeilen</translation>
    </message>
    <message>
        <source>The difference</source>
        <translation>Der Unterschied</translation>
    </message>
    <message>
        <source>Keys, such as: id  orders=day,shop</source>
        <translation>Schlüssel, etwa: id  orders=day,shop</translation>
    </message>
    <message>
        <source>Columns to ignore, such as: loaded_at</source>
        <translation>Zu ignorierende Spalten, etwa: loaded_at</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>Compare again</source>
        <translation>Erneut vergleichen</translation>
    </message>
    <message>
        <source>Select two runs under History and press Compare, or choose Run Twice and Compare.</source>
        <translation>Wählen Sie unter Verlauf zwei Läufe und dann Vergleichen, oder wählen Sie „Zweimal ausführen und vergleichen“.</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>Vergleich läuft…</translation>
    </message>
    <message>
        <source>Could not compare</source>
        <translation>Vergleich fehlgeschlagen</translation>
    </message>
    <message>
        <source>The results are the same</source>
        <translation>Die Ergebnisse sind gleich</translation>
    </message>
    <message>
        <source>The second run changed the tables</source>
        <translation>Der zweite Lauf hat die Tabellen geändert</translation>
    </message>
    <message>
        <source>The results differ</source>
        <translation>Die Ergebnisse unterscheiden sich</translation>
    </message>
    <message>
        <source>(absent)</source>
        <translation>(fehlt)</translation>
    </message>
    <message>
        <source>Copy as Markdown</source>
        <translation>Als Markdown kopieren</translation>
    </message>
    <message>
        <source>Copy the differences for a pull request</source>
        <translation>Die Unterschiede für einen Pull Request kopieren</translation>
    </message>
    <message>
        <source>%1 → your working tree</source>
        <translation>%1 → Ihr Arbeitsverzeichnis</translation>
    </message>
    <message>
        <source>The second run did not change the tables</source>
        <translation>Der zweite Lauf hat die Tabellen nicht geändert</translation>
    </message>
    <message>
        <source>Some results could not be compared</source>
        <translation>Einige Ergebnisse ließen sich nicht vergleichen</translation>
    </message>
    <message>
        <source>There are no differences. Ids and times are ignored.</source>
        <translation>Es gibt keine Unterschiede. IDs und Zeiten werden ignoriert.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::CopyPanel</name>
    <message>
        <source>How the scenario changes the job</source>
        <translation>Wie das Szenario den Job ändert</translation>
    </message>
    <message>
        <source>Another client started this run, so no scenario has changed the job.</source>
        <translation>Ein anderer Client hat diesen Lauf gestartet, daher hat kein Szenario den Job geändert.</translation>
    </message>
    <message>
        <source>The scenario does not change the job&apos;s settings. When it does, the differences appear here.</source>
        <translation>Das Szenario ändert die Einstellungen des Jobs nicht. Sobald es das tut, erscheinen die Unterschiede hier.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::CoveragePanel</name>
    <message>
        <source>&amp;Write the Missing Scenarios</source>
        <translation>&amp;Fehlende Szenarien schreiben</translation>
    </message>
    <message>
        <source>Coverage</source>
        <translation>Abdeckung</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Task</translation>
    </message>
    <message>
        <source>Gap</source>
        <translation>Lücke</translation>
    </message>
    <message>
        <source>Lines by file</source>
        <translation>Zeilen je Datei</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Lines run</source>
        <translation>Ausgeführte Zeilen</translation>
    </message>
    <message>
        <source>Missed</source>
        <translation>Nicht erreicht</translation>
    </message>
    <message>
        <source>Scenarios</source>
        <translation>Szenarien</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Bewertung</translation>
    </message>
    <message>
        <source>Scenario</source>
        <translation>Szenario</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>Ursache</translation>
    </message>
    <message>
        <source>Write the missing scenarios</source>
        <translation>Fehlende Szenarien schreiben</translation>
    </message>
    <message>
        <source>Coverage in detail</source>
        <translation>Abdeckung im Detail</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>Lücken</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Running %1 of %2: %3</source>
        <translation>%1 von %2 läuft: %3</translation>
    </message>
    <message>
        <source>This bundle has no saved scenario yet. Run a job, and choose Save as Test.</source>
        <translation>Dieses Bundle hat noch kein gespeichertes Szenario. Führen Sie einen Job aus und wählen Sie „Als Test speichern“.</translation>
    </message>
    <message numerus="yes">
        <source>Wrote %n scenario(s) in %1</source>
        <translation>
            <numerusform>%n Szenario in %1 geschrieben</numerusform>
            <numerusform>%n Szenarien in %1 geschrieben</numerusform>
        </translation>
    </message>
    <message>
        <source>Coverage is measured only locally: choose Local in the toolbar. To run all scenarios on Databricks, use flowbench test --profile.</source>
        <translation>Die Abdeckung wird nur lokal gemessen: Wählen Sie Lokal in der Werkzeugleiste. Alle Szenarien auf Databricks ausführen können Sie mit flowbench test --profile.</translation>
    </message>
    <message>
        <source>Run all saved scenarios to see which tasks, branches, failure handlers, retries and lines none of them reaches.</source>
        <translation>Führen Sie alle gespeicherten Szenarien aus, um zu sehen, welche Tasks, Zweige, Fehlerbehandlungen, Wiederholungen und Zeilen keines erreicht.</translation>
    </message>
    <message>
        <source>Local only</source>
        <translation>Nur lokal</translation>
    </message>
    <message>
        <source>graph %1</source>
        <translation>Graph %1</translation>
    </message>
    <message>
        <source>lines %1</source>
        <translation>Zeilen %1</translation>
    </message>
    <message>
        <source>The scenarios reach every task, branch, failure handler and retry.</source>
        <translation>Die Szenarien erreichen alle Tasks, Zweige, Fehlerbehandlungen und Wiederholungen.</translation>
    </message>
    <message>
        <source>The jobs have no Python.</source>
        <translation>Die Jobs enthalten kein Python.</translation>
    </message>
    <message>
        <source>Reached</source>
        <translation>Erreicht</translation>
    </message>
    <message>
        <source>Stop Running &amp;All Scenarios</source>
        <translation>Ausführung &amp;aller Szenarien stoppen</translation>
    </message>
    <message>
        <source>Run &amp;All Scenarios</source>
        <translation>&amp;Alle Szenarien ausführen</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message>
        <source>Run all scenarios</source>
        <translation>Alle Szenarien ausführen</translation>
    </message>
    <message>
        <source>What the scenarios cover</source>
        <translation>Was die Szenarien abdecken</translation>
    </message>
    <message>
        <source>What no scenario covers</source>
        <translation>Was kein Szenario abdeckt</translation>
    </message>
    <message numerus="yes">
        <source>%n gap(s) cannot be covered by forcing a condition or failing a task</source>
        <translation>
            <numerusform>%n Lücke lässt sich nicht durch eine erzwungene Bedingung oder einen fehlschlagenden Task abdecken</numerusform>
            <numerusform>%n Lücken lassen sich nicht durch eine erzwungene Bedingung oder einen fehlschlagenden Task abdecken</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>flowbench::ui::DataPanel</name>
    <message>
        <source>Tables and files</source>
        <translation>Tabellen und Dateien</translation>
    </message>
    <message>
        <source>Table or path</source>
        <translation>Tabelle oder Pfad</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Written by</source>
        <translation>Geschrieben von</translation>
    </message>
    <message>
        <source>Read by</source>
        <translation>Gelesen von</translation>
    </message>
    <message>
        <source>Expect Its Count and Columns</source>
        <translation>Zeilenzahl und Spalten erwarten</translation>
    </message>
    <message>
        <source>This run has no tables.</source>
        <translation>Dieser Lauf hat keine Tabellen.</translation>
    </message>
    <message>
        <source>Run the job to see the tables that each task reads and writes.</source>
        <translation>Führen Sie den Job aus, um die Tabellen zu sehen, die jeder Task liest und schreibt.</translation>
    </message>
    <message>
        <source>Double-click one to see its rows in the Data tab.</source>
        <translation>Ein Doppelklick zeigt die Zeilen im Reiter Daten.</translation>
    </message>
    <message>
        <source>This task has not read or written any data with Spark.</source>
        <translation>Dieser Task hat mit Spark keine Daten gelesen oder geschrieben.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::DataTab</name>
    <message>
        <source>Whose data</source>
        <translation>Wessen Daten</translation>
    </message>
    <message>
        <source>Tables, paths, stand-ins and fixtures</source>
        <translation>Tabellen, Pfade, Ersatzdienste und Testdaten</translation>
    </message>
    <message>
        <source>SQL on the run&apos;s data</source>
        <translation>SQL auf den Daten des Laufs</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>Abfragen</translation>
    </message>
    <message>
        <source>Run the SQL</source>
        <translation>Das SQL ausführen</translation>
    </message>
    <message>
        <source>Which data</source>
        <translation>Welche Daten</translation>
    </message>
    <message>
        <source>SQL on this run&apos;s data. Ctrl+Enter runs it.</source>
        <translation>SQL auf den Daten dieses Laufs. Strg+Eingabe führt es aus.</translation>
    </message>
    <message>
        <source>Earlier queries</source>
        <translation>Frühere Abfragen</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>Frühere</translation>
    </message>
    <message>
        <source>Earlier queries (Ctrl+Up)</source>
        <translation>Frühere Abfragen (Strg+Hoch)</translation>
    </message>
    <message>
        <source>The data of another client&apos;s run is not kept.</source>
        <translation>Die Daten des Laufs eines anderen Clients werden nicht aufbewahrt.</translation>
    </message>
    <message>
        <source>Select a table to see its rows, or type a query.</source>
        <translation>Wählen Sie eine Tabelle, um ihre Zeilen zu sehen, oder geben Sie eine Abfrage ein.</translation>
    </message>
    <message>
        <source>Run the job to see and query its data.</source>
        <translation>Führen Sie den Job aus, um seine Daten zu sehen und abzufragen.</translation>
    </message>
    <message>
        <source>The whole run</source>
        <translation>Der ganze Lauf</translation>
    </message>
    <message>
        <source>The data as it was when %1 ended.</source>
        <translation>Die Daten, wie sie am Ende von %1 waren.</translation>
    </message>
    <message>
        <source>The data as it was when a task last started or ended.</source>
        <translation>Die Daten, wie sie waren, als zuletzt ein Task begann oder endete.</translation>
    </message>
    <message>
        <source>The data as the run left it.</source>
        <translation>Die Daten, wie der Lauf sie hinterlassen hat.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::DataView</name>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>Antwort</translation>
    </message>
    <message>
        <source>What is shown</source>
        <translation>Was gezeigt wird</translation>
    </message>
    <message>
        <source>Show what the task changed</source>
        <translation>Zeigen, was der Task geändert hat</translation>
    </message>
    <message>
        <source>Expect These Rows After the Run</source>
        <translation>Diese Zeilen nach dem Lauf erwarten</translation>
    </message>
    <message>
        <source>Expect:</source>
        <translation>Erwarten:</translation>
    </message>
    <message>
        <source>Unique</source>
        <translation>Eindeutig</translation>
    </message>
    <message>
        <source>Expect that the selected columns, or else the first unique one, never repeat</source>
        <translation>Erwarten, dass sich die gewählten Spalten, sonst die erste eindeutige, nie wiederholen</translation>
    </message>
    <message>
        <source>Select a cell in each column of the key first.</source>
        <translation>Wählen Sie zuerst in jeder Spalte des Schlüssels eine Zelle.</translation>
    </message>
    <message>
        <source>No NULLs</source>
        <translation>Keine NULLs</translation>
    </message>
    <message>
        <source>Expect no NULL in the selected columns, or else in all that have none now</source>
        <translation>Kein NULL in den gewählten Spalten erwarten, sonst in allen, die jetzt keines haben</translation>
    </message>
    <message>
        <source>Select a cell in each column first.</source>
        <translation>Wählen Sie zuerst in jeder Spalte eine Zelle.</translation>
    </message>
    <message>
        <source>These Rows</source>
        <translation>Diese Zeilen</translation>
    </message>
    <message>
        <source>Save the rows that the run left in a file, and expect them. Load times are left out</source>
        <translation>Die Zeilen, die der Lauf hinterlassen hat, in einer Datei speichern und erwarten. Ladezeiten werden ausgelassen</translation>
    </message>
    <message>
        <source>Idempotent</source>
        <translation>Idempotent</translation>
    </message>
    <message>
        <source>Expect that a second run of the job changes no data but load times</source>
        <translation>Erwarten, dass ein zweiter Lauf des Jobs außer Ladezeiten keine Daten ändert</translation>
    </message>
    <message>
        <source>Changes by %1</source>
        <translation>Änderungen durch %1</translation>
    </message>
    <message>
        <source>There are no rows to show.</source>
        <translation>Es gibt keine Zeilen zu zeigen.</translation>
    </message>
    <message>
        <source>Edits are saved at once, in %1.</source>
        <translation>Änderungen werden sofort in %1 gespeichert.</translation>
    </message>
    <message>
        <source>From %1.</source>
        <translation>Aus %1.</translation>
    </message>
    <message>
        <source>Querying…</source>
        <translation>Abfrage läuft…</translation>
    </message>
    <message>
        <source>Done.</source>
        <translation>Fertig.</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>Vergleich läuft…</translation>
    </message>
    <message>
        <source>%1: %L2 inserted, %L3 updated, %L4 deleted</source>
        <translation>%1: %L2 eingefügt, %L3 geändert, %L4 gelöscht</translation>
    </message>
    <message>
        <source>The task did not change any rows.</source>
        <translation>Der Task hat keine Zeilen geändert.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::DbtView</name>
    <message>
        <source>Nodes by status</source>
        <translation>Knoten nach Status</translation>
    </message>
    <message>
        <source>Filter nodes</source>
        <translation>Knoten filtern</translation>
    </message>
    <message>
        <source>dbt nodes</source>
        <translation>dbt-Knoten</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>Meldung</translation>
    </message>
    <message>
        <source>About the nodes</source>
        <translation>Über die Knoten</translation>
    </message>
    <message>
        <source>The slowest nodes</source>
        <translation>Die langsamsten Knoten</translation>
    </message>
    <message>
        <source>Compiled SQL</source>
        <translation>Kompiliertes SQL</translation>
    </message>
    <message>
        <source>dbt&apos;s log</source>
        <translation>dbt-Log</translation>
    </message>
    <message>
        <source>Slowest</source>
        <translation>Langsamste</translation>
    </message>
    <message>
        <source>Expect This Status</source>
        <translation>Diesen Status erwarten</translation>
    </message>
    <message>
        <source>Pick a node to see its compiled SQL.</source>
        <translation>Wählen Sie einen Knoten, um sein kompiliertes SQL zu sehen.</translation>
    </message>
    <message>
        <source>dbt has compiled no SQL for this node.</source>
        <translation>dbt hat für diesen Knoten kein SQL kompiliert.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::DebugPane</name>
    <message>
        <source>Call stack</source>
        <translation>Aufrufstapel</translation>
    </message>
    <message>
        <source>The stopped task</source>
        <translation>Der angehaltene Task</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>Variablen</translation>
    </message>
    <message>
        <source>Rows of the data frame</source>
        <translation>Zeilen des DataFrame</translation>
    </message>
    <message>
        <source>Python to evaluate</source>
        <translation>Auszuwertendes Python</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>Antwort</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Python; Enter evaluates it</source>
        <translation>Python; die Eingabetaste wertet aus</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>&amp;Continue</source>
        <translation>&amp;Fortsetzen</translation>
    </message>
    <message>
        <source>Step &amp;Over</source>
        <translation>&amp;Prozedurschritt</translation>
    </message>
    <message>
        <source>Step &amp;Into</source>
        <translation>&amp;Einzelschritt</translation>
    </message>
    <message>
        <source>Step O&amp;ut</source>
        <translation>&amp;Rücksprung</translation>
    </message>
    <message>
        <source>Show Rows</source>
        <translation>Zeilen zeigen</translation>
    </message>
    <message>
        <source>Show the rows of the expression</source>
        <translation>Zeilen des Ausdrucks zeigen</translation>
    </message>
    <message>
        <source>Reading the rows…</source>
        <translation>Zeilen werden gelesen…</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::Debugger</name>
    <message>
        <source>The debugger cannot listen: %1</source>
        <translation>Der Debugger kann keine Verbindungen annehmen: %1</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::DetailsTabs</name>
    <message>
        <source>Logs</source>
        <translation>Logs</translation>
    </message>
    <message>
        <source>Parameters as received</source>
        <translation>Erhaltene Parameter</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Task values</source>
        <translation>Task-Werte</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>Schlüssel</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>Probleme</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>Stufe</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>Stelle</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>Regel</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>Problem</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Tabellen</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Code</translation>
    </message>
    <message>
        <source>Expect This Value</source>
        <translation>Diesen Wert erwarten</translation>
    </message>
    <message>
        <source>This task has set no task values.</source>
        <translation>Dieser Task hat keine Task-Werte gesetzt.</translation>
    </message>
    <message>
        <source>Run the job and select a task to see the task values that it sets.</source>
        <translation>Führen Sie den Job aus und wählen Sie einen Task, um seine Task-Werte zu sehen.</translation>
    </message>
    <message>
        <source>Select an iteration or a child task under Result.</source>
        <translation>Wählen Sie unter Ergebnis eine Iteration oder einen Untertask.</translation>
    </message>
    <message>
        <source>This task has printed nothing.</source>
        <translation>Dieser Task hat nichts ausgegeben.</translation>
    </message>
    <message>
        <source>Run the job and select a task to see what it prints.</source>
        <translation>Führen Sie den Job aus und wählen Sie einen Task, um seine Ausgabe zu sehen.</translation>
    </message>
    <message>
        <source>This task has received no parameters.</source>
        <translation>Dieser Task hat keine Parameter erhalten.</translation>
    </message>
    <message>
        <source>Run the job and select a task to see the parameters that it receives.</source>
        <translation>Führen Sie den Job aus und wählen Sie einen Task, um zu sehen, welche Parameter er erhält.</translation>
    </message>
    <message>
        <source>No problems. Mistakes in the bundle or the scenario appear here.</source>
        <translation>Keine Probleme. Fehler im Bundle oder Szenario erscheinen hier.</translation>
    </message>
    <message>
        <source>Problems %1</source>
        <translation>Probleme %1</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>Eingaben</translation>
    </message>
    <message>
        <source>Inputs %1</source>
        <translation>Eingaben %1</translation>
    </message>
    <message>
        <source>Services</source>
        <translation>Dienste</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::EntryMenus</name>
    <message>
        <source>&amp;Open</source>
        <translation>Ö&amp;ffnen</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>A&amp;usführen</translation>
    </message>
    <message>
        <source>Open in My &amp;Editor</source>
        <translation>In meinem &amp;Editor öffnen</translation>
    </message>
    <message>
        <source>&amp;Copy the Path</source>
        <translation>Pfad &amp;kopieren</translation>
    </message>
    <message>
        <source>D&amp;uplicate</source>
        <translation>D&amp;uplizieren</translation>
    </message>
    <message>
        <source>&amp;Delete…</source>
        <translation>&amp;Löschen…</translation>
    </message>
    <message>
        <source>Co&amp;mpare with the Scenario&apos;s Run Before It</source>
        <translation>Mit dem &amp;vorigen Lauf des Szenarios vergleichen</translation>
    </message>
    <message>
        <source>Un&amp;pin</source>
        <translation>Nicht mehr an&amp;heften</translation>
    </message>
    <message>
        <source>&amp;Pin</source>
        <translation>An&amp;heften</translation>
    </message>
    <message>
        <source>&amp;Name…</source>
        <translation>&amp;Benennen…</translation>
    </message>
    <message>
        <source>&amp;Copy the Id</source>
        <translation>ID &amp;kopieren</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>E&amp;xportieren…</translation>
    </message>
    <message>
        <source>&amp;Remove…</source>
        <translation>En&amp;tfernen…</translation>
    </message>
    <message>
        <source>The scenario was not duplicated.</source>
        <translation>Das Szenario wurde nicht dupliziert.</translation>
    </message>
    <message>
        <source>Delete %1? Its fixtures and its kept runs stay.</source>
        <translation>%1 löschen? Seine Testdaten und aufbewahrten Läufe bleiben.</translation>
    </message>
    <message>
        <source>The scenario was not deleted.</source>
        <translation>Das Szenario wurde nicht gelöscht.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ErrorActions</name>
    <message>
        <source>Missing input</source>
        <translation>Fehlende Eingabe</translation>
    </message>
    <message>
        <source>Whole trace</source>
        <translation>Ganzer Trace</translation>
    </message>
    <message>
        <source>The scenario gives %1, under Data.</source>
        <translation>Das Szenario gibt %1 vor, unter Daten.</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>Entwerfen</translation>
    </message>
    <message>
        <source>Draft the missing inputs</source>
        <translation>Die fehlenden Eingaben entwerfen</translation>
    </message>
    <message>
        <source>%1 is missing. Add it to the scenario:</source>
        <translation>%1 fehlt. Fügen Sie es dem Szenario hinzu:</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ExplorePanel</name>
    <message>
        <source>Time budget</source>
        <translation>Zeitbudget</translation>
    </message>
    <message>
        <source>Start or stop exploring</source>
        <translation>Erkunden starten oder anhalten</translation>
    </message>
    <message>
        <source>Open Its Run</source>
        <translation>Seinen Lauf öffnen</translation>
    </message>
    <message>
        <source>Open the trial&apos;s run</source>
        <translation>Den Lauf des Versuchs öffnen</translation>
    </message>
    <message>
        <source>Save as Scenario</source>
        <translation>Als Szenario speichern</translation>
    </message>
    <message>
        <source>Save the trial as a scenario</source>
        <translation>Den Versuch als Szenario speichern</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Versuche</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>Ausgang</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>Versuch</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Task</translation>
    </message>
    <message>
        <source>What went wrong</source>
        <translation>Was schiefging</translation>
    </message>
    <message>
        <source>For up to </source>
        <translation>Höchstens </translation>
    </message>
    <message>
        <source> min</source>
        <translation> Min.</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message>
        <source>Exploring…</source>
        <translation>Erkundung läuft…</translation>
    </message>
    <message>
        <source>Explore</source>
        <translation>Erkunden</translation>
    </message>
    <message>
        <source>Could not explore</source>
        <translation>Erkunden nicht möglich</translation>
    </message>
    <message>
        <source>Only a scenario that passes can be explored.</source>
        <translation>Nur ein Szenario, das besteht, lässt sich erkunden.</translation>
    </message>
    <message>
        <source>These could not be varied: %1</source>
        <translation>Diese ließen sich nicht abwandeln: %1</translation>
    </message>
    <message>
        <source>Each input is tried without rows, with a repeated row, with NULLs and with unknown keys. The job is also run twice.</source>
        <translation>Jede Eingabe wird ohne Zeilen, mit einer wiederholten Zeile, mit NULLs und mit unbekannten Schlüsseln versucht. Der Job läuft außerdem zweimal.</translation>
    </message>
    <message>
        <source>The scenario was not saved.</source>
        <translation>Das Szenario wurde nicht gespeichert.</translation>
    </message>
    <message>
        <source>The job coped with %1 of %2 trials.</source>
        <translation>Der Job hat %1 von %2 Versuchen bestanden.</translation>
    </message>
    <message>
        <source>Saved as %1. That scenario fails until you fix the job.</source>
        <translation>Als %1 gespeichert. Dieses Szenario schlägt fehl, bis Sie den Job korrigieren.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ExportDialog</name>
    <message>
        <source>Export as</source>
        <translation>Exportieren als</translation>
    </message>
    <message>
        <source>The ids of deployed resources</source>
        <translation>IDs der deployten Ressourcen</translation>
    </message>
    <message>
        <source>Repair a failed run</source>
        <translation>Fehlgeschlagenen Lauf reparieren</translation>
    </message>
    <message>
        <source>Partial export</source>
        <translation>Teilexport</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>Vorschau</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>Copy the export</source>
        <translation>Export kopieren</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Speichern…</translation>
    </message>
    <message>
        <source>Save the export</source>
        <translation>Export speichern</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Export</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>pytest test</source>
        <translation>pytest-Test</translation>
    </message>
    <message>
        <source>Airflow DAG</source>
        <translation>Airflow-DAG</translation>
    </message>
    <message>
        <source>GitHub workflow</source>
        <translation>GitHub-Workflow</translation>
    </message>
    <message>
        <source>GitLab job</source>
        <translation>GitLab-Job</translation>
    </message>
    <message>
        <source>Azure pipeline</source>
        <translation>Azure-Pipeline</translation>
    </message>
    <message>
        <source>REST bodies (JSON)</source>
        <translation>REST-Bodys (JSON)</translation>
    </message>
    <message>
        <source>Deployed ids, as in jobs.KEY=123 pipelines.KEY=abc</source>
        <translation>Deployte IDs, etwa jobs.KEY=123 pipelines.KEY=abc</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>Export läuft…</translation>
    </message>
    <message>
        <source>The export was not saved.</source>
        <translation>Der Export wurde nicht gespeichert.</translation>
    </message>
    <message>
        <source>A file named flowbench.yml holds the defaults of the scenarios in its folder. Choose another name.</source>
        <translation>Eine Datei namens flowbench.yml enthält die Vorgaben der Szenarien ihres Ordners. Wählen Sie einen anderen Namen.</translation>
    </message>
    <message>
        <source>Export without these settings, and list them in the file</source>
        <translation>Ohne diese Einstellungen exportieren und sie in der Datei auflisten</translation>
    </message>
    <message numerus="yes">
        <source>This export format does not support %n setting(s) of the scenario</source>
        <translation>
            <numerusform>Dieses Exportformat unterstützt %n Einstellung des Szenarios nicht</numerusform>
            <numerusform>Dieses Exportformat unterstützt %n Einstellungen des Szenarios nicht</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>flowbench::ui::FailuresView</name>
    <message>
        <source>Failed expectations</source>
        <translation>Nicht erfüllte Erwartungen</translation>
    </message>
    <message>
        <source>Failed expectation</source>
        <translation>Verfehlte Erwartung</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>Erwartet</translation>
    </message>
    <message>
        <source>Actual</source>
        <translation>Tatsächlich</translation>
    </message>
    <message>
        <source>Accept the New Value</source>
        <translation>Neuen Wert übernehmen</translation>
    </message>
    <message>
        <source>Expect what the run gave instead</source>
        <translation>Stattdessen erwarten, was der Lauf ergab</translation>
    </message>
    <message>
        <source>Rows that differ</source>
        <translation>Abweichende Zeilen</translation>
    </message>
    <message>
        <source>accepted</source>
        <translation>übernommen</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::FieldRow</name>
    <message>
        <source>Remove %1</source>
        <translation>%1 entfernen</translation>
    </message>
    <message>
        <source>Reset %1</source>
        <translation>%1 zurücksetzen</translation>
    </message>
    <message>
        <source>Use an example for %1</source>
        <translation>Beispiel für %1 verwenden</translation>
    </message>
    <message>
        <source>Whether %1 holds</source>
        <translation>Ob %1 erfüllt ist</translation>
    </message>
    <message>
        <source>Use an example</source>
        <translation>Beispiel verwenden</translation>
    </message>
    <message>
        <source>Type, then press Enter.</source>
        <translation>Eingeben, dann die Eingabetaste drücken.</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>%1 hinzufügen</translation>
    </message>
    <message>
        <source>Change %1</source>
        <translation>%1 ändern</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::FileCommands</name>
    <message>
        <source>Open the folder that holds databricks.yml</source>
        <translation>Ordner mit databricks.yml öffnen</translation>
    </message>
    <message>
        <source>Open a scenario</source>
        <translation>Szenario öffnen</translation>
    </message>
    <message>
        <source>Scenarios (*.flowbench.yml *.flowbench.yaml)</source>
        <translation>Szenarien (*.flowbench.yml *.flowbench.yaml)</translation>
    </message>
    <message>
        <source>Open a run&apos;s archive</source>
        <translation>Archiv eines Laufs öffnen</translation>
    </message>
    <message>
        <source>Runs (*.tgz *.gz);;All files (*)</source>
        <translation>Läufe (*.tgz *.gz);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Save the scenario</source>
        <translation>Szenario speichern</translation>
    </message>
    <message>
        <source>Scenarios (*.flowbench.yml)</source>
        <translation>Szenarien (*.flowbench.yml)</translation>
    </message>
    <message>
        <source>The scenario was not saved.</source>
        <translation>Das Szenario wurde nicht gespeichert.</translation>
    </message>
    <message>
        <source>The defaults were not saved.</source>
        <translation>Die Vorgaben wurden nicht gespeichert.</translation>
    </message>
    <message>
        <source>The scenario has unsaved changes. Save them?</source>
        <translation>Das Szenario hat ungespeicherte Änderungen. Speichern?</translation>
    </message>
    <message>
        <source>Save these keys as defaults in %1? They will apply to every scenario of &apos;%2&apos; in that folder and its subfolders that does not set them itself. Other jobs are not affected.

%3</source>
        <translation>Diese Schlüssel als Standardwerte in %1 speichern? Sie gelten dann für jedes Szenario von &apos;%2&apos; in diesem Ordner und seinen Unterordnern, das sie nicht selbst setzt. Andere Jobs sind nicht betroffen.

%3</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::FileFinder</name>
    <message>
        <source>Open another file</source>
        <translation>Andere Datei öffnen</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::FindBar</name>
    <message>
        <source>Find in this text</source>
        <translation>In diesem Text suchen</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>Treffer</translation>
    </message>
    <message>
        <source>Previous match (Shift+Enter)</source>
        <translation>Voriger Treffer (Umschalt+Eingabe)</translation>
    </message>
    <message>
        <source>Next match (Enter)</source>
        <translation>Nächster Treffer (Eingabe)</translation>
    </message>
    <message>
        <source>Close (Esc)</source>
        <translation>Schließen (Esc)</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>Kein Treffer</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::FindingsBar</name>
    <message>
        <source>Next</source>
        <translation>Weiter</translation>
    </message>
    <message>
        <source>Show the next finding</source>
        <translation>Den nächsten Befund zeigen</translation>
    </message>
    <message>
        <source>Dismiss…</source>
        <translation>Verwerfen…</translation>
    </message>
    <message>
        <source>Dismiss the finding</source>
        <translation>Den Befund verwerfen</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Show the finding&apos;s rows</source>
        <translation>Die Zeilen des Befunds zeigen</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>Befund</translation>
    </message>
    <message>
        <source>Finding %1 of %2</source>
        <translation>Befund %1 von %2</translation>
    </message>
    <message>
        <source>Dismiss the Finding</source>
        <translation>Befund verwerfen</translation>
    </message>
    <message>
        <source>Dismiss a finding</source>
        <translation>Einen Befund verwerfen</translation>
    </message>
    <message>
        <source>Why is this data correct? Your reason is saved in the scenario.</source>
        <translation>Warum sind diese Daten richtig? Ihre Begründung wird im Szenario gespeichert.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::FixtureEditor</name>
    <message>
        <source>Rows of the input</source>
        <translation>Zeilen der Eingabe</translation>
    </message>
    <message>
        <source>Text of the input</source>
        <translation>Text der Eingabe</translation>
    </message>
    <message>
        <source>Remove &amp;Row</source>
        <translation>&amp;Zeile entfernen</translation>
    </message>
    <message>
        <source>%1 is not a small text file, so it is not shown here.</source>
        <translation>%1 ist keine kleine Textdatei und wird daher hier nicht gezeigt.</translation>
    </message>
    <message>
        <source>Set to &amp;NULL</source>
        <translation>Auf &amp;NULL setzen</translation>
    </message>
    <message>
        <source>Another program has changed %1, so it was reloaded.</source>
        <translation>Ein anderes Programm hat %1 geändert, daher wurde es neu geladen.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::GiveButtons</name>
    <message>
        <source>Run the job that makes it first</source>
        <translation>Zuerst den Job ausführen, der es erzeugt</translation>
    </message>
    <message>
        <source>From a File…</source>
        <translation>Aus einer Datei…</translation>
    </message>
    <message>
        <source>Give it from a file</source>
        <translation>Aus einer Datei vorgeben</translation>
    </message>
    <message>
        <source>Choose the data</source>
        <translation>Daten auswählen</translation>
    </message>
    <message>
        <source>From a Folder…</source>
        <translation>Aus einem Ordner…</translation>
    </message>
    <message>
        <source>Give it from a folder</source>
        <translation>Aus einem Ordner vorgeben</translation>
    </message>
    <message>
        <source>Type Its Rows</source>
        <translation>Zeilen eintippen</translation>
    </message>
    <message>
        <source>Give it from a grid</source>
        <translation>In einem Raster vorgeben</translation>
    </message>
    <message>
        <source>Pull from Databricks…</source>
        <translation>Von Databricks holen…</translation>
    </message>
    <message>
        <source>Pull it from Databricks</source>
        <translation>Von Databricks holen</translation>
    </message>
    <message>
        <source>Give It a Value…</source>
        <translation>Wert angeben…</translation>
    </message>
    <message>
        <source>Give it a value</source>
        <translation>Einen Wert angeben</translation>
    </message>
    <message>
        <source>Stub Its Tasks</source>
        <translation>Tasks durch Stubs ersetzen</translation>
    </message>
    <message>
        <source>Stub the tasks that need it</source>
        <translation>Die Tasks, die es brauchen, durch Stubs ersetzen</translation>
    </message>
    <message>
        <source>Run %1 First</source>
        <translation>Zuerst %1 ausführen</translation>
    </message>
    <message>
        <source>Add data</source>
        <translation>Daten hinzufügen</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Add a Route</source>
        <translation>Route hinzufügen</translation>
    </message>
    <message>
        <source>Add a route</source>
        <translation>Route hinzufügen</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::GraphPanel</name>
    <message>
        <source>Job graph</source>
        <translation>Job-Graph</translation>
    </message>
    <message>
        <source>Export &amp;Graph…</source>
        <translation>&amp;Graph exportieren…</translation>
    </message>
    <message>
        <source>Open &amp;Child Job or Pipeline</source>
        <translation>Unter&amp;job oder Pipeline öffnen</translation>
    </message>
    <message>
        <source>&amp;Back to the Job Above</source>
        <translation>&amp;Zurück zum übergeordneten Job</translation>
    </message>
    <message>
        <source>Export the graph</source>
        <translation>Graph exportieren</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG-Zeichnung (*.svg)</translation>
    </message>
    <message>
        <source>PNG picture (*.png)</source>
        <translation>PNG-Bild (*.png)</translation>
    </message>
    <message>
        <source>The graph was not exported.</source>
        <translation>Der Graph wurde nicht exportiert.</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>Ver&amp;größern</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>Ver&amp;kleinern</translation>
    </message>
    <message>
        <source>&amp;Fit Graph</source>
        <translation>Graph &amp;einpassen</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Pausiert</translation>
    </message>
    <message>
        <source>The arrow keys move between tasks.</source>
        <translation>Die Pfeiltasten wechseln zwischen Tasks.</translation>
    </message>
    <message>
        <source>Open a bundle, or a run under History.</source>
        <translation>Öffnen Sie ein Bundle oder unter Verlauf einen Lauf.</translation>
    </message>
    <message>
        <source>This bundle has no job to show. Jobs under resources.jobs appear here.</source>
        <translation>Dieses Bundle hat keinen Job. Jobs unter resources.jobs erscheinen hier.</translation>
    </message>
    <message>
        <source>Choose a job from the list to see its graph.</source>
        <translation>Wählen Sie einen Job aus der Liste, um seinen Graphen zu sehen.</translation>
    </message>
    <message>
        <source>This job has no tasks.</source>
        <translation>Dieser Job hat keine Tasks.</translation>
    </message>
    <message>
        <source>There is not enough memory for the picture. Try SVG.</source>
        <translation>Der Speicher reicht für das Bild nicht aus. Versuchen Sie SVG.</translation>
    </message>
    <message>
        <source>Outdated: %1</source>
        <translation>Veraltet: %1</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::GraphView</name>
    <message>
        <source>Laying out the graph…</source>
        <translation>Graph wird angeordnet…</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::HistoryActions</name>
    <message>
        <source>&amp;Open</source>
        <translation>Ö&amp;ffnen</translation>
    </message>
    <message>
        <source>&amp;Compare</source>
        <translation>&amp;Vergleichen</translation>
    </message>
    <message>
        <source>&amp;Pin or Unpin</source>
        <translation>An&amp;heften oder lösen</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>&amp;Benennen</translation>
    </message>
    <message>
        <source>No&amp;te</source>
        <translation>&amp;Notiz</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>E&amp;xportieren…</translation>
    </message>
    <message>
        <source>Export &amp;Without Data…</source>
        <translation>&amp;Ohne Daten exportieren…</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>&amp;Entfernen</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::HistoryModel</name>
    <message>
        <source>reused</source>
        <translation>übernommen</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Gestartet</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Bewertung</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>Workspace</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>Commit</source>
        <translation>Commit</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Branch</source>
        <translation>Branch</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::HistoryPanel</name>
    <message>
        <source>Search names, notes, commits, parameters and errors</source>
        <translation>Namen, Notizen, Commits, Parameter und Fehler durchsuchen</translation>
    </message>
    <message>
        <source>Whose runs</source>
        <translation>Welche Läufe</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Bewertung</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>Angeheftet</translation>
    </message>
    <message>
        <source>Only pinned runs</source>
        <translation>Nur angeheftete Läufe</translation>
    </message>
    <message>
        <source>Kept runs</source>
        <translation>Aufbewahrte Läufe</translation>
    </message>
    <message>
        <source>Durations</source>
        <translation>Laufzeiten</translation>
    </message>
    <message>
        <source>Disk used</source>
        <translation>Belegter Speicher</translation>
    </message>
    <message>
        <source>This job</source>
        <translation>Dieser Job</translation>
    </message>
    <message>
        <source>This bundle</source>
        <translation>Dieses Bundle</translation>
    </message>
    <message>
        <source>All bundles</source>
        <translation>Alle Bundles</translation>
    </message>
    <message>
        <source>Any verdict</source>
        <translation>Jede Bewertung</translation>
    </message>
    <message>
        <source>How long to keep runs</source>
        <translation>Wie lange Läufe aufbewahrt werden</translation>
    </message>
    <message>
        <source>days</source>
        <translation>Tage</translation>
    </message>
    <message>
        <source>How much to keep</source>
        <translation>Wie viel aufbewahrt wird</translation>
    </message>
    <message>
        <source>MB</source>
        <translation>MB</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Anwenden</translation>
    </message>
    <message>
        <source>Save the limits, and remove what is beyond them</source>
        <translation>Limits speichern und entfernen, was darüber liegt</translation>
    </message>
    <message>
        <source>The limits were not applied.</source>
        <translation>Die Limits wurden nicht angewendet.</translation>
    </message>
    <message>
        <source>Keep up to</source>
        <translation>Höchstens</translation>
    </message>
    <message numerus="yes">
        <source>%n run(s)</source>
        <translation>
            <numerusform>%n Lauf</numerusform>
            <numerusform>%n Läufe</numerusform>
        </translation>
    </message>
    <message>
        <source>the history uses %1</source>
        <translation>der Verlauf belegt %1</translation>
    </message>
    <message>
        <source>Seconds of each run</source>
        <translation>Sekunden je Lauf</translation>
    </message>
    <message>
        <source>Seconds of %1</source>
        <translation>Sekunden von %1</translation>
    </message>
    <message>
        <source>Removes the oldest runs beyond these limits, now and after each run. Runs with a pin, a name or a note stay.</source>
        <translation>Entfernt die ältesten Läufe jenseits dieser Grenzen, jetzt und nach jedem Lauf. Angeheftete Läufe und solche mit Namen oder Notiz bleiben.</translation>
    </message>
    <message>
        <source>No run matches. Every run appears here, including those from the command line.</source>
        <translation>Kein Lauf passt. Hier erscheint jeder Lauf, auch die von der Kommandozeile.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::InnerGraph</name>
    <message>
        <source>Graph of the opened task</source>
        <translation>Graph des geöffneten Tasks</translation>
    </message>
    <message>
        <source>Opened task</source>
        <translation>Geöffneter Task</translation>
    </message>
    <message>
        <source>Back to the job above</source>
        <translation>Zurück zum übergeordneten Job</translation>
    </message>
    <message>
        <source>← Back</source>
        <translation>← Zurück</translation>
    </message>
    <message>
        <source>A pipeline&apos;s datasets are known once its code has run. Press Run, and they appear here.</source>
        <translation>Die Datasets einer Pipeline sind bekannt, sobald ihr Code gelaufen ist. Klicken Sie auf Ausführen, dann erscheinen sie hier.</translation>
    </message>
    <message>
        <source>The job that this task starts is not in the bundle.</source>
        <translation>Der Job, den dieser Task startet, ist nicht im Bundle.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::InputsPanel</name>
    <message>
        <source>Inputs</source>
        <translation>Eingaben</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>Entwerfen</translation>
    </message>
    <message>
        <source>Draft the missing inputs</source>
        <translation>Die fehlenden Eingaben entwerfen</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>Stelle</translation>
    </message>
    <message>
        <source>About the input</source>
        <translation>Über die Eingabe</translation>
    </message>
    <message>
        <source>Works out the missing inputs from the job&apos;s code, saves them with the scenario, and runs it.</source>
        <translation>Leitet die fehlenden Eingaben aus dem Code des Jobs ab, speichert sie mit dem Szenario und führt es aus.</translation>
    </message>
    <message>
        <source>The change was not saved.</source>
        <translation>Die Änderung wurde nicht gespeichert.</translation>
    </message>
    <message>
        <source>The draft passes. That shows that the job runs, not that it is right.</source>
        <translation>Der Entwurf besteht. Das zeigt, dass der Job läuft, nicht dass er richtig ist.</translation>
    </message>
    <message>
        <source>The draft does not pass yet.</source>
        <translation>Der Entwurf besteht noch nicht.</translation>
    </message>
    <message numerus="yes">
        <source>See %n remark(s) under Problems.</source>
        <translation>
            <numerusform>Unter „Probleme“ steht %n Anmerkung.</numerusform>
            <numerusform>Unter „Probleme“ stehen %n Anmerkungen.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The job needs %n input(s) that the scenario does not give.</source>
        <translation>
            <numerusform>Der Job braucht %n Eingabe, die das Szenario nicht vorgibt.</numerusform>
            <numerusform>Der Job braucht %n Eingaben, die das Szenario nicht vorgibt.</numerusform>
        </translation>
    </message>
    <message>
        <source>Close this run to see the inputs of the open scenario.</source>
        <translation>Schließen Sie diesen Lauf, um die Eingaben des offenen Szenarios zu sehen.</translation>
    </message>
    <message>
        <source>Read by %1.</source>
        <translation>Gelesen von %1.</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; makes it.</source>
        <translation>Der Job &apos;%1&apos; erzeugt es.</translation>
    </message>
    <message>
        <source>Edits are saved at once, in %1.</source>
        <translation>Änderungen werden sofort in %1 gespeichert.</translation>
    </message>
    <message>
        <source>From %1.</source>
        <translation>Aus %1.</translation>
    </message>
    <message>
        <source>The scenario gives every input that Flowbench found in the job&apos;s code.</source>
        <translation>Das Szenario gibt jede Eingabe vor, die Flowbench im Code des Jobs gefunden hat.</translation>
    </message>
    <message>
        <source>The job needs no inputs: its code reads only what the job itself creates.</source>
        <translation>Der Job braucht keine Eingaben: Sein Code liest nur, was der Job selbst anlegt.</translation>
    </message>
    <message>
        <source>Select an input to supply its data or to see its rows.</source>
        <translation>Wählen Sie eine Eingabe, um ihre Daten vorzugeben oder ihre Zeilen zu sehen.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::Inspector</name>
    <message>
        <source>Inspector</source>
        <translation>Inspektor</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Task</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>Daten</translation>
    </message>
    <message>
        <source>Expect</source>
        <translation>Erwarten</translation>
    </message>
    <message>
        <source>Reset &amp;All</source>
        <translation>Alles &amp;zurücksetzen</translation>
    </message>
    <message>
        <source>Reset all</source>
        <translation>Alles zurücksetzen</translation>
    </message>
    <message>
        <source>Reset all changes</source>
        <translation>Alle Änderungen zurücksetzen</translation>
    </message>
    <message>
        <source>Select a task in the graph to see its settings.</source>
        <translation>Wählen Sie einen Task im Graphen, um seine Einstellungen zu sehen.</translation>
    </message>
    <message>
        <source>Another client started this run, so it has no scenario.</source>
        <translation>Ein anderer Client hat diesen Lauf gestartet, daher hat er kein Szenario.</translation>
    </message>
    <message>
        <source>A job&apos;s parameters, trigger values and variables appear here.</source>
        <translation>Hier erscheinen Parameter, Trigger-Werte und Variablen eines Jobs.</translation>
    </message>
    <message>
        <source>Select a task in the graph to change it.</source>
        <translation>Wählen Sie einen Task im Graphen, um ihn zu ändern.</translation>
    </message>
    <message>
        <source>Choose a job to give it tables, files and secrets.</source>
        <translation>Wählen Sie einen Job, um ihm Tabellen, Dateien und Secrets vorzugeben.</translation>
    </message>
    <message>
        <source>No changes</source>
        <translation>Keine Änderungen</translation>
    </message>
    <message numerus="yes">
        <source>%n change(s)</source>
        <translation>
            <numerusform>%n Änderung</numerusform>
            <numerusform>%n Änderungen</numerusform>
        </translation>
    </message>
    <message>
        <source>Add data</source>
        <translation>Daten hinzufügen</translation>
    </message>
    <message numerus="yes">
        <source>%n added row(s)</source>
        <translation>
            <numerusform>%n hinzugefügte Zeile</numerusform>
            <numerusform>%n hinzugefügte Zeilen</numerusform>
        </translation>
    </message>
    <message>
        <source>Choose a job to set the results that you expect of it.</source>
        <translation>Wählen Sie einen Job, um die Ergebnisse festzulegen, die Sie von ihm erwarten.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::JobArea</name>
    <message>
        <source>Views of the job</source>
        <translation>Ansichten des Jobs</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>Graph</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitachse</translation>
    </message>
    <message>
        <source>Scenario file</source>
        <translation>Szenariodatei</translation>
    </message>
    <message>
        <source>Triggers</source>
        <translation>Trigger</translation>
    </message>
    <message>
        <source>Lineage</source>
        <translation>Lineage</translation>
    </message>
    <message>
        <source>Coverage</source>
        <translation>Abdeckung</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleich</translation>
    </message>
    <message numerus="yes">
        <source>The bundle has %n error(s)</source>
        <translation>
            <numerusform>Das Bundle hat %n Fehler</numerusform>
            <numerusform>Das Bundle hat %n Fehler</numerusform>
        </translation>
    </message>
    <message>
        <source>Data</source>
        <translation>Daten</translation>
    </message>
    <message>
        <source>Explore</source>
        <translation>Erkunden</translation>
    </message>
    <message>
        <source>Changed job</source>
        <translation>Geänderter Job</translation>
    </message>
    <message>
        <source>The bundle no longer loads, so the graph shows its last working version</source>
        <translation>Das Bundle lädt nicht mehr, daher zeigt der Graph seine letzte funktionierende Fassung</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::KeptBar</name>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Close the run</source>
        <translation>Lauf schließen</translation>
    </message>
    <message>
        <source>Make a Local Scenario</source>
        <translation>Lokales Szenario erstellen</translation>
    </message>
    <message>
        <source>Make a local scenario of its parameters</source>
        <translation>Lokales Szenario aus seinen Parametern erstellen</translation>
    </message>
    <message>
        <source>Attached run</source>
        <translation>Verbundener Lauf</translation>
    </message>
    <message>
        <source>Another client&apos;s run</source>
        <translation>Lauf eines anderen Clients</translation>
    </message>
    <message>
        <source>This is the run as it was last seen. %1</source>
        <translation>Dies ist der letzte bekannte Stand des Laufs. %1</translation>
    </message>
    <message>
        <source>It is on %1, and read-only here.</source>
        <translation>Er liegt auf %1 und ist hier schreibgeschützt.</translation>
    </message>
    <message>
        <source>It is in the local workspace, and read-only here.</source>
        <translation>Er liegt im lokalen Workspace und ist hier schreibgeschützt.</translation>
    </message>
    <message>
        <source>Kept run</source>
        <translation>Aufbewahrter Lauf</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::LeftoversDialog</name>
    <message>
        <source>Leftovers on Databricks</source>
        <translation>Überreste auf Databricks</translation>
    </message>
    <message>
        <source>Leftovers</source>
        <translation>Überreste</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Owner</source>
        <translation>Besitzer</translation>
    </message>
    <message>
        <source>Expires</source>
        <translation>Läuft ab</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Look</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Copies, helper files and schemas that runs have left. Nothing without Flowbench&apos;s tags is listed or touched.</source>
        <translation>Kopien, Hilfsdateien und Schemas, die Läufe hinterlassen haben. Was keine Flowbench-Tags hat, wird weder aufgelistet noch angetastet.</translation>
    </message>
    <message>
        <source>Looking…</source>
        <translation>Suche läuft…</translation>
    </message>
    <message>
        <source>Removing…</source>
        <translation>Wird entfernt…</translation>
    </message>
    <message>
        <source>Could not look</source>
        <translation>Suche fehlgeschlagen</translation>
    </message>
    <message>
        <source>Could not remove them</source>
        <translation>Entfernen fehlgeschlagen</translation>
    </message>
    <message>
        <source>Runs have left nothing there.</source>
        <translation>Läufe haben dort nichts hinterlassen.</translation>
    </message>
    <message>
        <source>%1 to remove</source>
        <translation>%1 zu entfernen</translation>
    </message>
    <message>
        <source>%1 removed</source>
        <translation>%1 entfernt</translation>
    </message>
    <message>
        <source>%1 not removed</source>
        <translation>%1 nicht entfernt</translation>
    </message>
    <message>
        <source>%1 staying</source>
        <translation>%1 verbleibend</translation>
    </message>
    <message>
        <source>Include what failed runs left that has not expired</source>
        <translation>Auch nicht abgelaufene Überreste fehlgeschlagener Läufe</translation>
    </message>
    <message>
        <source>Include other users&apos; expired leftovers</source>
        <translation>Auch abgelaufene Überreste anderer Benutzer</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Press Look to list the leftovers. That removes nothing.</source>
        <translation>&apos;Suchen&apos; listet die Überreste auf und entfernt nichts.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::LineagePanel</name>
    <message>
        <source>Tasks and tables</source>
        <translation>Tasks und Tabellen</translation>
    </message>
    <message>
        <source>Lineage events</source>
        <translation>Lineage-Ereignisse</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>Ereignis</translation>
    </message>
    <message>
        <source>Of</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>Wrote</source>
        <translation>Geschrieben</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>Gelesen</translation>
    </message>
    <message>
        <source>The picked event</source>
        <translation>Das gewählte Ereignis</translation>
    </message>
    <message>
        <source>Lineage</source>
        <translation>Lineage</translation>
    </message>
    <message>
        <source>Run the job to see which tables each task read and wrote, and its OpenLineage events.</source>
        <translation>Führen Sie den Job aus, um zu sehen, welche Tabellen jeder Task gelesen und geschrieben hat, samt OpenLineage-Ereignissen.</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Dateien</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s)</source>
        <translation>
            <numerusform>%Ln Zeile</numerusform>
            <numerusform>%Ln Zeilen</numerusform>
        </translation>
    </message>
    <message>
        <source>No task has read or written a table so far.</source>
        <translation>Bisher hat kein Task eine Tabelle gelesen oder geschrieben.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::MainWindow</name>
    <message>
        <source>Bundle</source>
        <translation>Bundle</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>Inspektor</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Could not open it</source>
        <translation>Öffnen fehlgeschlagen</translation>
    </message>
    <message>
        <source>Could not switch the triggers</source>
        <translation>Die Trigger ließen sich nicht umschalten</translation>
    </message>
    <message>
        <source>Flowbench[*]</source>
        <translation>Flowbench[*]</translation>
    </message>
    <message>
        <source>%1[*] – Flowbench</source>
        <translation>%1[*] – Flowbench</translation>
    </message>
    <message>
        <source>The window closes when the run is cleaned up</source>
        <translation>Das Fenster schließt sich, wenn der Lauf aufgeräumt ist</translation>
    </message>
    <message>
        <source>If Databricks does not answer, close the window again.</source>
        <translation>Wenn Databricks nicht antwortet, schließen Sie das Fenster erneut.</translation>
    </message>
    <message>
        <source>The run has not stopped yet. Close without waiting?

It may go on running on Databricks, and its copies stay there until you remove them with Databricks &gt; Leftovers or flowbench sweep.</source>
        <translation>Der Lauf ist noch nicht gestoppt. Schließen, ohne zu warten?

Er läuft auf Databricks vielleicht weiter, und seine Kopien bleiben dort, bis Sie sie mit Databricks &gt; Überreste oder flowbench sweep entfernen.</translation>
    </message>
    <message>
        <source>The run on Databricks has stopped</source>
        <translation>Der Lauf auf Databricks ist gestoppt</translation>
    </message>
    <message>
        <source>Could not start the run</source>
        <translation>Der Lauf konnte nicht gestartet werden</translation>
    </message>
    <message>
        <source>Could not draft the scenario</source>
        <translation>Das Szenario konnte nicht entworfen werden</translation>
    </message>
    <message>
        <source>The draft is saved</source>
        <translation>Der Entwurf ist gespeichert</translation>
    </message>
    <message>
        <source>It is in %1. It was not opened, since you have changed the scenario meanwhile.</source>
        <translation>Er liegt in %1. Er wurde nicht geöffnet, weil Sie das Szenario inzwischen geändert haben.</translation>
    </message>
    <message>
        <source>Some expectations could not be added</source>
        <translation>Einige Erwartungen ließen sich nicht hinzufügen</translation>
    </message>
    <message>
        <source>A run is in progress on Databricks. Stop it, clean up and close?</source>
        <translation>Auf Databricks läuft noch ein Lauf. Stoppen, aufräumen und schließen?</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ManualView</name>
    <message>
        <source>Manual</source>
        <translation>Handbuch</translation>
    </message>
    <message>
        <source>The manual has no page `%1`.</source>
        <translation>Das Handbuch hat keine Seite `%1`.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ManualWindow</name>
    <message>
        <source>Manual</source>
        <translation>Handbuch</translation>
    </message>
    <message>
        <source>Flowbench Manual</source>
        <translation>Flowbench-Handbuch</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>Vorwärts</translation>
    </message>
    <message>
        <source>First Page</source>
        <translation>Erste Seite</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::Menus</name>
    <message>
        <source>Data&amp;bricks</source>
        <translation>Databri&amp;cks</translation>
    </message>
    <message>
        <source>&amp;Sign In…</source>
        <translation>&amp;Anmelden…</translation>
    </message>
    <message>
        <source>Show the &amp;Deploy&apos;s Output</source>
        <translation>Ausgabe des &amp;Deployments zeigen</translation>
    </message>
    <message>
        <source>&amp;Attach to a Run…</source>
        <translation>Mit einem Lauf &amp;verbinden…</translation>
    </message>
    <message>
        <source>&amp;Make a Local Scenario</source>
        <translation>Lokales &amp;Szenario erstellen</translation>
    </message>
    <message>
        <source>&amp;Pull a Table…</source>
        <translation>Tabelle &amp;holen…</translation>
    </message>
    <message>
        <source>&amp;Leftovers…</source>
        <translation>Ü&amp;berreste…</translation>
    </message>
    <message>
        <source>&amp;Workspace</source>
        <translation>&amp;Workspace</translation>
    </message>
    <message>
        <source>Local</source>
        <translation>Lokal</translation>
    </message>
    <message>
        <source>Open the &amp;Run&apos;s Page</source>
        <translation>Seite des &amp;Laufs öffnen</translation>
    </message>
    <message>
        <source>Run&apos;s page</source>
        <translation>Lauf-Seite</translation>
    </message>
    <message>
        <source>Open the &amp;Task&apos;s Page</source>
        <translation>Seite des &amp;Tasks öffnen</translation>
    </message>
    <message>
        <source>Task&apos;s page</source>
        <translation>Task-Seite</translation>
    </message>
    <message>
        <source>No scenario was made.</source>
        <translation>Es wurde kein Szenario erstellt.</translation>
    </message>
    <message>
        <source>Take the run&apos;s parameters</source>
        <translation>Parameter des Laufs übernehmen</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;Open Bundle…</source>
        <translation>Bundle ö&amp;ffnen…</translation>
    </message>
    <message>
        <source>&amp;Try the Sample</source>
        <translation>Beispiel &amp;ausprobieren</translation>
    </message>
    <message>
        <source>Re&amp;load Bundle</source>
        <translation>Bundle neu &amp;laden</translation>
    </message>
    <message>
        <source>Trust Its &amp;Python Code</source>
        <translation>&amp;Python-Code vertrauen</translation>
    </message>
    <message>
        <source>The answer was not saved.</source>
        <translation>Die Antwort wurde nicht gespeichert.</translation>
    </message>
    <message>
        <source>&amp;New Scenario</source>
        <translation>&amp;Neues Szenario</translation>
    </message>
    <message>
        <source>Open S&amp;cenario…</source>
        <translation>Sz&amp;enario öffnen…</translation>
    </message>
    <message>
        <source>&amp;Save Scenario</source>
        <translation>Szenario &amp;speichern</translation>
    </message>
    <message>
        <source>Save scenario</source>
        <translation>Szenario speichern</translation>
    </message>
    <message>
        <source>Save Scenario &amp;As…</source>
        <translation>Szenario speichern &amp;unter…</translation>
    </message>
    <message>
        <source>Save as Folder &amp;Defaults…</source>
        <translation>Als &amp;Ordnervorgaben speichern…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Beenden</translation>
    </message>
    <message>
        <source>&amp;Recent Bundles</source>
        <translation>&amp;Zuletzt geöffnete Bundles</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>&amp;Bearbeiten</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Wiederholen</translation>
    </message>
    <message>
        <source>F&amp;ilter Jobs and Scenarios</source>
        <translation>&amp;Jobs und Szenarien filtern</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>Command Pa&amp;lette…</source>
        <translation>Befehls&amp;palette…</translation>
    </message>
    <message>
        <source>I&amp;nspector</source>
        <translation>&amp;Inspektor</translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation>&amp;Bereiche</translation>
    </message>
    <message>
        <source>&amp;Unlock for Moving</source>
        <translation>Zum &amp;Verschieben entsperren</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>&amp;Layout zurücksetzen</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>&amp;Design</translation>
    </message>
    <message>
        <source>&amp;System</source>
        <translation>&amp;System</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>&amp;Hell</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>&amp;Dunkel</translation>
    </message>
    <message>
        <source>L&amp;anguage</source>
        <translation>&amp;Sprache</translation>
    </message>
    <message>
        <source>The language changes when Flowbench starts again.</source>
        <translation>Die Sprache ändert sich beim nächsten Start von Flowbench.</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>&amp;About Flowbench</source>
        <translation>Über &amp;Flowbench</translation>
    </message>
    <message>
        <source>Flowbench %1

Tests Databricks Lakeflow jobs on your own machine.
Free software under the GNU GPL, version 3 or later.</source>
        <translation>Flowbench %1

Testet Databricks-Lakeflow-Jobs auf Ihrem eigenen Rechner.
Freie Software unter der GNU GPL, Version 3 oder neuer.</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>Pipeline</translation>
    </message>
    <message>
        <source>Scenario</source>
        <translation>Szenario</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Task</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>A&amp;usführen</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>&amp;Stoppen</translation>
    </message>
    <message>
        <source>&amp;Add a Further Run</source>
        <translation>&amp;Weiteren Lauf hinzufügen</translation>
    </message>
    <message>
        <source>Add a run</source>
        <translation>Lauf hinzufügen</translation>
    </message>
    <message>
        <source>Preview Tr&amp;iggers</source>
        <translation>Trigger-&amp;Vorschau</translation>
    </message>
    <message>
        <source>Re-run from task</source>
        <translation>Ab Task erneut</translation>
    </message>
    <message>
        <source>Re-run on Sa&amp;ve</source>
        <translation>&amp;Beim Speichern erneut ausführen</translation>
    </message>
    <message>
        <source>Run &amp;Twice and Compare</source>
        <translation>&amp;Zweimal ausführen und vergleichen</translation>
    </message>
    <message>
        <source>Run A&amp;gain on This Data</source>
        <translation>Erneut auf diesen &amp;Daten ausführen</translation>
    </message>
    <message>
        <source>Run again on this data</source>
        <translation>Folgelauf</translation>
    </message>
    <message>
        <source>Local only: these need snapshots of the run&apos;s data</source>
        <translation>Nur lokal: Dafür sind Snapshots der Daten des Laufs nötig</translation>
    </message>
    <message>
        <source>Run the whole job instead?</source>
        <translation>Stattdessen den ganzen Job ausführen?</translation>
    </message>
    <message>
        <source>Re-run from %1 instead? That is the nearest earlier point.</source>
        <translation>Stattdessen ab %1 erneut ausführen? Das ist der nächste frühere Punkt.</translation>
    </message>
    <message>
        <source>&amp;Debug</source>
        <translation>Debu&amp;ggen</translation>
    </message>
    <message>
        <source>&amp;Remove All Breakpoints</source>
        <translation>&amp;Alle Haltepunkte entfernen</translation>
    </message>
    <message>
        <source>Stop on Uncaught &amp;Errors</source>
        <translation>Bei &amp;unbehandelten Fehlern anhalten</translation>
    </message>
    <message>
        <source>Local only: the debugger cannot reach a task on Databricks</source>
        <translation>Nur lokal: Der Debugger erreicht keinen Task auf Databricks</translation>
    </message>
    <message>
        <source>H&amp;istory</source>
        <translation>&amp;Verlauf</translation>
    </message>
    <message>
        <source>&amp;Show Kept Runs</source>
        <translation>Aufbewahrte &amp;Läufe zeigen</translation>
    </message>
    <message>
        <source>Open an &amp;Archive…</source>
        <translation>&amp;Archiv öffnen…</translation>
    </message>
    <message>
        <source>C&amp;lose the Run</source>
        <translation>Lauf &amp;schließen</translation>
    </message>
    <message>
        <source>&amp;Test</source>
        <translation>&amp;Test</translation>
    </message>
    <message>
        <source>&amp;Expect This State</source>
        <translation>Diesen Zustand &amp;erwarten</translation>
    </message>
    <message>
        <source>&amp;Save as Test…</source>
        <translation>Als Test &amp;speichern…</translation>
    </message>
    <message>
        <source>Save as test</source>
        <translation>Als Test</translation>
    </message>
    <message>
        <source>Local only: it runs the job once more, to see what varies</source>
        <translation>Nur lokal: Der Job läuft noch einmal, um zu sehen, was sich ändert</translation>
    </message>
    <message>
        <source>E&amp;xport…</source>
        <translation>E&amp;xportieren…</translation>
    </message>
    <message>
        <source>Local only: Databricks measures no coverage</source>
        <translation>Nur lokal: Databricks misst keine Abdeckung</translation>
    </message>
    <message>
        <source>Show &amp;Lineage</source>
        <translation>&amp;Lineage zeigen</translation>
    </message>
    <message>
        <source>Show &amp;Coverage</source>
        <translation>Ab&amp;deckung zeigen</translation>
    </message>
    <message>
        <source>&amp;Draft the Missing Inputs</source>
        <translation>Fehlende Eingaben &amp;entwerfen</translation>
    </message>
    <message>
        <source>&amp;Use This Task&apos;s Inputs</source>
        <translation>Eingaben dieses Tasks &amp;verwenden</translation>
    </message>
    <message>
        <source>Local only: a draft runs the job several times</source>
        <translation>Nur lokal: Ein Entwurf führt den Job mehrmals aus</translation>
    </message>
    <message>
        <source>Fi&amp;nd Text or a Task</source>
        <translation>Text oder Task su&amp;chen</translation>
    </message>
    <message>
        <source>Choose My Ed&amp;itor…</source>
        <translation>Meinen Ed&amp;itor wählen…</translation>
    </message>
    <message>
        <source>R&amp;e-run from This Task, Undoing Its Writes</source>
        <translation>Ab diesem Task n&amp;eu ausführen, Geschriebenes zurücknehmen</translation>
    </message>
    <message>
        <source>Re&amp;pair as Databricks Does, Keeping All Writes</source>
        <translation>Wie Databricks re&amp;parieren, Geschriebenes behalten</translation>
    </message>
    <message>
        <source>The &amp;Failed Tasks</source>
        <translation>Die &amp;fehlgeschlagenen Tasks</translation>
    </message>
    <message>
        <source>&amp;This Task</source>
        <translation>&amp;Diesen Task</translation>
    </message>
    <message>
        <source>This Task and All &amp;After It</source>
        <translation>Diesen Task und &amp;alle danach</translation>
    </message>
    <message>
        <source>Runs them again on top of what they have already written, which shows whether the job is safe to repair.</source>
        <translation>Führt sie auf dem schon Geschriebenen erneut aus; das zeigt, ob sich der Job gefahrlos reparieren lässt.</translation>
    </message>
    <message>
        <source>Runs the job two times in a row, and shows what the second time changed.</source>
        <translation>Führt den Job zweimal nacheinander aus und zeigt, was das zweite Mal geändert hat.</translation>
    </message>
    <message>
        <source>Adds a further run to the scenario, and runs the whole job on the tables that the last run left.</source>
        <translation>Fügt dem Szenario einen weiteren Lauf hinzu und führt den ganzen Job auf den Tabellen aus, die der letzte Lauf hinterlassen hat.</translation>
    </message>
    <message>
        <source>Runs the scenario from its start, on its given data.</source>
        <translation>Führt das Szenario von Anfang an aus, auf seinen gegebenen Daten.</translation>
    </message>
    <message>
        <source>Explore with Awkward D&amp;ata</source>
        <translation>Mit heiklen Daten er&amp;kunden</translation>
    </message>
    <message>
        <source>Explore</source>
        <translation>Erkunden</translation>
    </message>
    <message>
        <source>Try this scenario with empty inputs, repeated rows, NULLs and a second run</source>
        <translation>Dieses Szenario mit leeren Eingaben, wiederholten Zeilen, NULLs und einem zweiten Lauf versuchen</translation>
    </message>
    <message>
        <source>Compare with a Git &amp;Branch…</source>
        <translation>Mit einem Git-&amp;Branch vergleichen…</translation>
    </message>
    <message>
        <source>Compare with a Git Branch</source>
        <translation>Mit einem Git-Branch vergleichen</translation>
    </message>
    <message>
        <source>Run this scenario on your code, and on that of this branch, tag or commit:</source>
        <translation>Dieses Szenario auf Ihrem Code ausführen und auf dem dieses Branches, Tags oder Commits:</translation>
    </message>
    <message>
        <source>Local only: these run the job several times</source>
        <translation>Nur lokal: Diese führen den Job mehrmals aus</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>&amp;Handbuch</translation>
    </message>
    <message>
        <source>&amp;Tutorial</source>
        <translation>&amp;Tutorial</translation>
    </message>
    <message>
        <source>Take the T&amp;our</source>
        <translation>&amp;Rundgang starten</translation>
    </message>
    <message>
        <source>Undoes what this task and those after it wrote, and runs them again with your current code. The other tasks keep their results.</source>
        <translation>Nimmt zurück, was dieser Task und die folgenden geschrieben haben, und führt sie mit Ihrem aktuellen Code erneut aus. Die anderen Tasks behalten ihre Ergebnisse.</translation>
    </message>
    <message>
        <source>Whenever you save a file, the tasks that it affects run again.</source>
        <translation>Sobald Sie eine Datei speichern, laufen die betroffenen Tasks erneut.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::Navigator</name>
    <message>
        <source>Filter</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Jobs</translation>
    </message>
    <message>
        <source>The bundle&apos;s jobs appear here.</source>
        <translation>Hier erscheinen die Jobs des Bundles.</translation>
    </message>
    <message>
        <source>Pipelines</source>
        <translation>Pipelines</translation>
    </message>
    <message>
        <source>Scenarios</source>
        <translation>Szenarien</translation>
    </message>
    <message>
        <source>Scenarios that you save in the bundle appear here.</source>
        <translation>Hier erscheinen Szenarien, die Sie im Bundle speichern.</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>The latest runs appear here.</source>
        <translation>Hier erscheinen die letzten Läufe.</translation>
    </message>
    <message>
        <source>Other clients&apos; runs</source>
        <translation>Läufe anderer Clients</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>Runs that the SDK, pytest or Airflow start appear here.</source>
        <translation>Hier erscheinen Läufe, die das SDK, pytest oder Airflow starten.</translation>
    </message>
    <message>
        <source>Nothing matches.</source>
        <translation>Keine Treffer.</translation>
    </message>
    <message>
        <source>Last run: %1</source>
        <translation>Letzter Lauf: %1</translation>
    </message>
    <message>
        <source>Last run, of another version: %1</source>
        <translation>Letzter Lauf, einer anderen Fassung: %1</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::OutdatedWatch</name>
    <message>
        <source>It depends on &apos;%1&apos;, which has changed or is outdated.</source>
        <translation>Er hängt von &apos;%1&apos; ab, und dieser Task ist geändert oder veraltet.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::PagedRowsModel</name>
    <message>
        <source>Sorting and filtering…</source>
        <translation>Wird sortiert und gefiltert…</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::PipelineView</name>
    <message>
        <source>Dataset graph</source>
        <translation>Dataset-Graph</translation>
    </message>
    <message>
        <source>Datasets</source>
        <translation>Datasets</translation>
    </message>
    <message>
        <source>About the update</source>
        <translation>Über das Update</translation>
    </message>
    <message>
        <source>Expectations</source>
        <translation>Erwartungen</translation>
    </message>
    <message>
        <source>Levels to show</source>
        <translation>Angezeigte Stufen</translation>
    </message>
    <message>
        <source>Pipeline events</source>
        <translation>Pipeline-Ereignisse</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>Ereignisse</translation>
    </message>
    <message>
        <source>Expect These Counts</source>
        <translation>Diese Anzahlen erwarten</translation>
    </message>
    <message>
        <source>All levels</source>
        <translation>Alle Stufen</translation>
    </message>
    <message>
        <source>Warnings and errors</source>
        <translation>Warnungen und Fehler</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>The datasets appear here once the pipeline&apos;s sources have been read.</source>
        <translation>Die Datasets erscheinen hier, sobald die Quellen der Pipeline gelesen sind.</translation>
    </message>
    <message numerus="yes">
        <source>%n dataset(s)</source>
        <translation>
            <numerusform>%n Dataset</numerusform>
            <numerusform>%n Datasets</numerusform>
        </translation>
    </message>
    <message>
        <source>full refresh</source>
        <translation>Full Refresh</translation>
    </message>
    <message>
        <source>%L1 failed</source>
        <translation>%L1 nicht bestanden</translation>
    </message>
    <message>
        <source>%L1 passed, %L2 failed</source>
        <translation>%L1 bestanden, %L2 nicht bestanden</translation>
    </message>
    <message>
        <source>Expectations %1</source>
        <translation>Erwartungen %1</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::PullDialog</name>
    <message>
        <source>Pull a Table from Databricks</source>
        <translation>Tabelle von Databricks holen</translation>
    </message>
    <message>
        <source>Rows at most</source>
        <translation>Zeilen höchstens</translation>
    </message>
    <message>
        <source>Saves a real table&apos;s schema and some of its rows in a file that Git ignores.</source>
        <translation>Speichert das Schema und einige Zeilen einer echten Tabelle in einer Datei, die Git ignoriert.</translation>
    </message>
    <message>
        <source>The scenario then gives it to the run.</source>
        <translation>Das Szenario gibt sie dann dem Lauf vor.</translation>
    </message>
    <message>
        <source>The scenario then gives it to the run as %1.</source>
        <translation>Das Szenario gibt sie dann dem Lauf als %1 vor.</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>catalog.schema.table</source>
        <translation>catalog.schema.table</translation>
    </message>
    <message>
        <source>SQL warehouse</source>
        <translation>SQL-Warehouse</translation>
    </message>
    <message>
        <source>Pull</source>
        <translation>Holen</translation>
    </message>
    <message>
        <source>Pulling. A warehouse that has to start may take minutes…</source>
        <translation>Wird geholt. Muss ein Warehouse erst starten, kann das Minuten dauern…</translation>
    </message>
    <message>
        <source>Could not pull it</source>
        <translation>Holen fehlgeschlagen</translation>
    </message>
    <message>
        <source>Pull a table</source>
        <translation>Tabelle holen</translation>
    </message>
    <message>
        <source>Automatic, or a warehouse id</source>
        <translation>Automatisch, oder eine Warehouse-ID</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::RecoveryBar</name>
    <message>
        <source>Restore</source>
        <translation>Wiederherstellen</translation>
    </message>
    <message>
        <source>Restore the unsaved edits</source>
        <translation>Ungespeicherte Änderungen wiederherstellen</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Verwerfen</translation>
    </message>
    <message>
        <source>Discard the unsaved edits</source>
        <translation>Ungespeicherte Änderungen verwerfen</translation>
    </message>
    <message>
        <source>Edits were not saved when Flowbench last ended</source>
        <translation>Beim letzten Beenden von Flowbench blieben Änderungen ungespeichert</translation>
    </message>
    <message>
        <source>A new scenario for %1</source>
        <translation>Ein neues Szenario für %1</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::RemoteDialog</name>
    <message>
        <source>Sign In…</source>
        <translation>Anmelden…</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>Anmelden</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>Workspace</translation>
    </message>
    <message>
        <source>There is no profile yet</source>
        <translation>Es gibt noch kein Profil</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ResultPanel</name>
    <message>
        <source>What was done before the run</source>
        <translation>Was vor dem Lauf geschah</translation>
    </message>
    <message>
        <source>Sign In…</source>
        <translation>Anmelden…</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>Anmelden</translation>
    </message>
    <message>
        <source>Expect This Result</source>
        <translation>Dieses Ergebnis erwarten</translation>
    </message>
    <message>
        <source>Press Run. The selected task&apos;s rows, cells or iterations appear here as they arrive.</source>
        <translation>Klicken Sie auf Ausführen. Zeilen, Zellen oder Iterationen des ausgewählten Tasks erscheinen hier, sobald sie eintreffen.</translation>
    </message>
    <message>
        <source>Preparing the run on Databricks</source>
        <translation>Lauf wird auf Databricks vorbereitet</translation>
    </message>
    <message>
        <source>Starting the run…</source>
        <translation>Lauf wird gestartet…</translation>
    </message>
    <message>
        <source>Changed for this run only: %1</source>
        <translation>Nur für diesen Lauf geändert: %1</translation>
    </message>
    <message>
        <source>Reused, not run again: %1</source>
        <translation>Übernommen, nicht erneut ausgeführt: %1</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>Original</translation>
    </message>
    <message>
        <source>Repair</source>
        <translation>Reparatur</translation>
    </message>
    <message>
        <source>The run was stopped before it began.</source>
        <translation>Der Lauf wurde gestoppt, bevor er begann.</translation>
    </message>
    <message>
        <source>Could not run</source>
        <translation>Nicht ausführbar</translation>
    </message>
    <message>
        <source>Accept for This Scenario</source>
        <translation>Für dieses Szenario akzeptieren</translation>
    </message>
    <message>
        <source>Accept these doubts</source>
        <translation>Diese Zweifel akzeptieren</translation>
    </message>
    <message>
        <source>Accept doubts</source>
        <translation>Zweifel akzeptieren</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ReviewList</name>
    <message>
        <source>What the run can touch</source>
        <translation>Worauf der Lauf zugreifen kann</translation>
    </message>
    <message>
        <source>Reading the scenario and the code…</source>
        <translation>Szenario und Code werden gelesen…</translation>
    </message>
    <message>
        <source>It cannot run on Databricks as it is</source>
        <translation>So kann er nicht auf Databricks laufen</translation>
    </message>
    <message>
        <source>What it can touch</source>
        <translation>Worauf er zugreifen kann</translation>
    </message>
    <message>
        <source>What the list leaves out</source>
        <translation>Was die Liste auslässt</translation>
    </message>
    <message>
        <source>The scenario cannot switch this off.</source>
        <translation>Das Szenario kann dies nicht abschalten.</translation>
    </message>
    <message>
        <source>If you switch it off: %1</source>
        <translation>Zum Abschalten: %1</translation>
    </message>
    <message>
        <source>Switched off: %1</source>
        <translation>Abgeschaltet: %1</translation>
    </message>
    <message>
        <source>No real data was found that the copy touches. %1</source>
        <translation>Es wurden keine echten Daten gefunden, die die Kopie berührt. %1</translation>
    </message>
    <message>
        <source>This list may miss names that the code builds while it runs. Names that depend on the workspace&apos;s user or on lookups may differ.</source>
        <translation>In dieser Liste können Namen fehlen, die der Code erst beim Laufen bildet. Namen, die vom Benutzer des Workspace oder von Lookups abhängen, können abweichen.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::RowGrid</name>
    <message>
        <source>&amp;Paste</source>
        <translation>&amp;Einfügen</translation>
    </message>
    <message>
        <source>Clear C&amp;ells</source>
        <translation>Zellen &amp;leeren</translation>
    </message>
    <message>
        <source>Remove &amp;Row</source>
        <translation>&amp;Zeile entfernen</translation>
    </message>
    <message>
        <source>Remove &amp;Column</source>
        <translation>&amp;Spalte entfernen</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::RowsView</name>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Filter rows</source>
        <translation>Zeilen filtern</translation>
    </message>
    <message>
        <source>Export CSV…</source>
        <translation>CSV exportieren…</translation>
    </message>
    <message>
        <source>Export the rows as CSV</source>
        <translation>Zeilen als CSV exportieren</translation>
    </message>
    <message>
        <source>Expect All Rows</source>
        <translation>Alle Zeilen erwarten</translation>
    </message>
    <message>
        <source>Expect This Value</source>
        <translation>Diesen Wert erwarten</translation>
    </message>
    <message>
        <source>Expect This Row</source>
        <translation>Diese Zeile erwarten</translation>
    </message>
    <message>
        <source>truncated: the query returned more</source>
        <translation>gekürzt: Die Abfrage lieferte mehr</translation>
    </message>
    <message>
        <source>Export rows</source>
        <translation>Zeilen exportieren</translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>CSV-Dateien (*.csv)</translation>
    </message>
    <message>
        <source>The rows were not exported.</source>
        <translation>Die Zeilen wurden nicht exportiert.</translation>
    </message>
    <message>
        <source>NULLs in %1</source>
        <translation>NULLs in %1</translation>
    </message>
    <message numerus="yes">
        <source>Export the first %Ln row(s) of the query</source>
        <translation>
            <numerusform>Die erste %Ln Zeile der Abfrage exportieren</numerusform>
            <numerusform>Die ersten %Ln Zeilen der Abfrage exportieren</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>flowbench::ui::RunCommands</name>
    <message>
        <source>The change was not saved.</source>
        <translation>Die Änderung wurde nicht gespeichert.</translation>
    </message>
    <message>
        <source>Name the run</source>
        <translation>Den Lauf benennen</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Export the run</source>
        <translation>Den Lauf exportieren</translation>
    </message>
    <message>
        <source>Runs (*.flowbench.tgz)</source>
        <translation>Läufe (*.flowbench.tgz)</translation>
    </message>
    <message>
        <source>The run was not exported.</source>
        <translation>Der Lauf wurde nicht exportiert.</translation>
    </message>
    <message numerus="yes">
        <source>Remove %n run(s), with the data? This cannot be undone.</source>
        <translation>
            <numerusform>%n Lauf samt Daten entfernen? Das lässt sich nicht rückgängig machen.</numerusform>
            <numerusform>%n Läufe samt Daten entfernen? Das lässt sich nicht rückgängig machen.</numerusform>
        </translation>
    </message>
    <message>
        <source>The runs were not removed.</source>
        <translation>Die Läufe wurden nicht entfernt.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::RunOptionsForm</name>
    <message>
        <source>Code</source>
        <translation>Code</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>Compute</translation>
    </message>
    <message>
        <source>Serverless mode</source>
        <translation>Serverless-Modus</translation>
    </message>
    <message>
        <source>Cluster id</source>
        <translation>Cluster-ID</translation>
    </message>
    <message>
        <source>Scratch catalog</source>
        <translation>Scratch-Katalog</translation>
    </message>
    <message>
        <source>The workspace&apos;s default</source>
        <translation>Standard des Workspace</translation>
    </message>
    <message>
        <source>SQL warehouse</source>
        <translation>SQL-Warehouse</translation>
    </message>
    <message>
        <source>Deploy the bundle first</source>
        <translation>Bundle zuerst deployen</translation>
    </message>
    <message>
        <source>Use what is deployed</source>
        <translation>Deployten Stand verwenden</translation>
    </message>
    <message>
        <source>As in the job</source>
        <translation>Wie im Job</translation>
    </message>
    <message>
        <source>Job clusters of one node</source>
        <translation>Job-Cluster mit einem Knoten</translation>
    </message>
    <message>
        <source>An existing cluster</source>
        <translation>Vorhandener Cluster</translation>
    </message>
    <message>
        <source>Standard</source>
        <translation>Standard</translation>
    </message>
    <message>
        <source>Performance optimised</source>
        <translation>Leistungsoptimiert</translation>
    </message>
    <message>
        <source>Enter it</source>
        <translation>ID eingeben</translation>
    </message>
    <message>
        <source>Only for an existing cluster</source>
        <translation>Nur für einen vorhandenen Cluster</translation>
    </message>
    <message>
        <source>Enter the cluster&apos;s id.</source>
        <translation>Geben Sie die Cluster-ID ein.</translation>
    </message>
    <message>
        <source>Automatic, or a warehouse id</source>
        <translation>Automatisch, oder eine Warehouse-ID</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::RunSheet</name>
    <message>
        <source>Also switch these off in the scenario, for later runs</source>
        <translation>Auch im Szenario abschalten, für spätere Läufe</translation>
    </message>
    <message>
        <source>I accept that tasks read stale tables, not this run&apos;s</source>
        <translation>Ich akzeptiere, dass Tasks veraltete Tabellen lesen, nicht die dieses Laufs</translation>
    </message>
    <message>
        <source>I mean to run on a production target</source>
        <translation>Ich will auf einem Produktions-Target ausführen</translation>
    </message>
    <message>
        <source>Why it cannot run yet</source>
        <translation>Warum er noch nicht laufen kann</translation>
    </message>
    <message>
        <source>Run on Databricks</source>
        <translation>Auf Databricks ausführen</translation>
    </message>
    <message>
        <source>Before it runs on Databricks</source>
        <translation>Vor dem Lauf auf Databricks</translation>
    </message>
    <message>
        <source>Before It Runs on Databricks</source>
        <translation>Vor dem Lauf auf Databricks</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Reviewing…</source>
        <translation>Prüfung läuft…</translation>
    </message>
    <message>
        <source>The bundle has errors.</source>
        <translation>Das Bundle hat Fehler.</translation>
    </message>
    <message>
        <source>Accept the stale reads, or switch them off.</source>
        <translation>Akzeptieren Sie das Lesen veralteter Daten oder schalten Sie es ab.</translation>
    </message>
    <message>
        <source>Confirm the production target.</source>
        <translation>Bestätigen Sie das Produktions-Target.</translation>
    </message>
    <message>
        <source>Profile %1</source>
        <translation>Profil %1</translation>
    </message>
    <message>
        <source>production target %1</source>
        <translation>Produktions-Target %1</translation>
    </message>
    <message>
        <source>target %1</source>
        <translation>Target %1</translation>
    </message>
    <message>
        <source>breakpoints do not stop a run there</source>
        <translation>Haltepunkte halten einen Lauf dort nicht an</translation>
    </message>
    <message>
        <source>Your Databricks CLI first deploys the whole bundle, which updates all that this target has there.</source>
        <translation>Ihre Databricks CLI deployt zuerst das ganze Bundle und aktualisiert damit alles, was dieses Target dort hat.</translation>
    </message>
    <message>
        <source>A copy of %1 will run on %2</source>
        <translation>Eine Kopie von %1 wird auf %2 laufen</translation>
    </message>
    <message>
        <source>Switch off what a run touches</source>
        <translation>Zugriffe eines Laufs abschalten</translation>
    </message>
    <message>
        <source>Cancel, and fix the problems that are listed.</source>
        <translation>Brechen Sie ab, und beheben Sie die aufgeführten Probleme.</translation>
    </message>
    <message>
        <source>Flowbench copies the deployed job and files, so your changes since the last deploy do not run.</source>
        <translation>Flowbench kopiert den deployten Job und seine Dateien, daher laufen Ihre Änderungen seit dem letzten Deployment nicht mit.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::RunStatusBar</name>
    <message>
        <source>Progress of the run</source>
        <translation>Fortschritt des Laufs</translation>
    </message>
    <message>
        <source>Triggers on</source>
        <translation>Trigger an</translation>
    </message>
    <message>
        <source>The local workspace fires triggers</source>
        <translation>Der lokale Workspace löst Trigger aus</translation>
    </message>
    <message>
        <source>Databricks</source>
        <translation>Databricks</translation>
    </message>
    <message>
        <source>Stopping and cleaning up…</source>
        <translation>Stoppen und aufräumen…</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>Wird gestoppt…</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>Startet</translation>
    </message>
    <message>
        <source>Could not run</source>
        <translation>Nicht ausführbar</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>Bereit</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n task(s) ran</source>
        <translation>
            <numerusform>%1 von %n Task ausgeführt</numerusform>
            <numerusform>%1 von %n Tasks ausgeführt</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 reused</source>
        <translation>%1 übernommen</translation>
    </message>
    <message>
        <source>the scenario has changed since</source>
        <translation>das Szenario wurde seither geändert</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n task(s)</source>
        <translation>
            <numerusform>%1 von %n Task</numerusform>
            <numerusform>%1 von %n Tasks</numerusform>
        </translation>
    </message>
    <message>
        <source>Spark not running</source>
        <translation>Spark läuft nicht</translation>
    </message>
    <message>
        <source>Installing Spark</source>
        <translation>Spark wird installiert</translation>
    </message>
    <message>
        <source>Spark starting…</source>
        <translation>Spark startet…</translation>
    </message>
    <message>
        <source>Spark ready</source>
        <translation>Spark bereit</translation>
    </message>
    <message>
        <source>Spark failed</source>
        <translation>Spark fehlgeschlagen</translation>
    </message>
    <message>
        <source>another scenario</source>
        <translation>ein anderes Szenario</translation>
    </message>
    <message>
        <source>files have changed since</source>
        <translation>Dateien wurden seither geändert</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::RunSummary</name>
    <message>
        <source>Failed expectations</source>
        <translation>Nicht erfüllte Erwartungen</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Tabellen</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Spalten</translation>
    </message>
    <message>
        <source>Notifications</source>
        <translation>Benachrichtigungen</translation>
    </message>
    <message>
        <source>By</source>
        <translation>Per</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>Ereignis</translation>
    </message>
    <message>
        <source>Of</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>The whole run</source>
        <translation>Der ganze Lauf</translation>
    </message>
    <message>
        <source>Notifications (not sent)</source>
        <translation>Benachrichtigungen (nicht gesendet)</translation>
    </message>
    <message>
        <source>Expect Its Count and Columns</source>
        <translation>Zeilenzahl und Spalten erwarten</translation>
    </message>
    <message>
        <source>Expect These Notifications</source>
        <translation>Diese Benachrichtigungen erwarten</translation>
    </message>
    <message>
        <source>Select a task to see its result.</source>
        <translation>Wählen Sie einen Task, um sein Ergebnis zu sehen.</translation>
    </message>
    <message>
        <source>The run left no tables. Select a task to see its result.</source>
        <translation>Der Lauf hat keine Tabellen hinterlassen. Wählen Sie einen Task, um sein Ergebnis zu sehen.</translation>
    </message>
    <message>
        <source>Select a task to watch it. The run&apos;s tables appear here at its end.</source>
        <translation>Wählen Sie einen Task, um ihn zu beobachten. Die Tabellen des Laufs erscheinen hier an seinem Ende.</translation>
    </message>
    <message>
        <source>Query %1</source>
        <translation>Abfrage %1</translation>
    </message>
    <message>
        <source>The job&apos;s notifications</source>
        <translation>Benachrichtigungen des Jobs</translation>
    </message>
    <message>
        <source>Recipient (not sent)</source>
        <translation>Empfänger (nicht gesendet)</translation>
    </message>
    <message>
        <source>For a run on Databricks, only the tables that its expectations name are listed.</source>
        <translation>Bei einem Lauf auf Databricks werden nur die Tabellen aufgeführt, die seine Erwartungen nennen.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::SaveTestDialog</name>
    <message>
        <source>The test&apos;s name</source>
        <translation>Name des Tests</translation>
    </message>
    <message>
        <source>Proposed expectations</source>
        <translation>Vorgeschlagene Erwartungen</translation>
    </message>
    <message>
        <source>Save Test</source>
        <translation>Test speichern</translation>
    </message>
    <message>
        <source>Save the test</source>
        <translation>Test speichern</translation>
    </message>
    <message>
        <source>Save as test</source>
        <translation>Als Test</translation>
    </message>
    <message>
        <source>Save as Test</source>
        <translation>Als Test speichern</translation>
    </message>
    <message>
        <source>Name: what this run shows, such as An empty day sends the notice</source>
        <translation>Name: was dieser Lauf zeigt, etwa „Ein leerer Tag sendet den Hinweis“</translation>
    </message>
    <message>
        <source>Expect</source>
        <translation>Erwartung</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>Anmerkung</translation>
    </message>
    <message>
        <source>Running it once more, to see what varies…</source>
        <translation>Er läuft noch einmal, um zu sehen, was sich ändert…</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>Tick all</source>
        <translation>Alle auswählen</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>Tick none</source>
        <translation>Keine auswählen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>%1 of %2 ticked</source>
        <translation>%1 von %2 ausgewählt</translation>
    </message>
    <message>
        <source>Running it once more, to see what varies: %1 of %2 tasks have ended</source>
        <translation>Er läuft noch einmal, um zu sehen, was schwankt: %1 von %2 Tasks sind beendet</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>The test was not saved.</source>
        <translation>Der Test wurde nicht gespeichert.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ScenarioDocument</name>
    <message>
        <source>unsaved scenario</source>
        <translation>ungespeichertes Szenario</translation>
    </message>
    <message>
        <source>Edit the scenario file</source>
        <translation>Szenariodatei bearbeiten</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ScenarioDrafter</name>
    <message>
        <source>Remains</source>
        <translation>Offen</translation>
    </message>
    <message>
        <source>Typo?</source>
        <translation>Tippfehler?</translation>
    </message>
    <message>
        <source>Empty output</source>
        <translation>Leere Ausgabe</translation>
    </message>
    <message>
        <source>Guess</source>
        <translation>Vermutung</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::ScenarioEditor</name>
    <message>
        <source>Scenario file</source>
        <translation>Szenariodatei</translation>
    </message>
    <message>
        <source>This text is not a scenario</source>
        <translation>Dieser Text ist kein Szenario</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::SignInDialog</name>
    <message>
        <source>Sign In to Databricks</source>
        <translation>Bei Databricks anmelden</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Profil</translation>
    </message>
    <message>
        <source>The page to open, if the browser did not</source>
        <translation>Die zu öffnende Seite, falls der Browser sie nicht öffnet</translation>
    </message>
    <message>
        <source>The browser opens if the profile needs it. The sign-in is kept in the system&apos;s keychain.</source>
        <translation>Der Browser öffnet sich, wenn das Profil ihn braucht. Die Anmeldung wird im Schlüsselbund des Systems gespeichert.</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>Workspace</translation>
    </message>
    <message>
        <source>Its address, starting with https://</source>
        <translation>Seine Adresse, beginnend mit https://</translation>
    </message>
    <message>
        <source>Sign In</source>
        <translation>Anmelden</translation>
    </message>
    <message>
        <source>Signing in…</source>
        <translation>Anmeldung läuft…</translation>
    </message>
    <message>
        <source>Could not sign in</source>
        <translation>Anmeldung fehlgeschlagen</translation>
    </message>
    <message>
        <source>Signed in to %1 as %2</source>
        <translation>Bei %1 als %2 angemeldet</translation>
    </message>
    <message>
        <source>An existing profile, or a new name</source>
        <translation>Ein vorhandenes Profil oder ein neuer Name</translation>
    </message>
    <message>
        <source>Continue in the browser. If none has opened, copy this address into one:</source>
        <translation>Fahren Sie im Browser fort. Falls sich keiner geöffnet hat, kopieren Sie diese Adresse in einen:</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::SourceLink</name>
    <message>
        <source>Show %1</source>
        <translation>%1 zeigen</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::StepBar</name>
    <message>
        <source>The run that is shown</source>
        <translation>Der angezeigte Lauf</translation>
    </message>
    <message>
        <source>Remove this run</source>
        <translation>Diesen Lauf entfernen</translation>
    </message>
    <message>
        <source>Remove a run</source>
        <translation>Lauf entfernen</translation>
    </message>
    <message>
        <source>Run %1 of %2</source>
        <translation>Lauf %1 von %2</translation>
    </message>
    <message>
        <source>Each run has its own name, job parameters, selection, data, queries and expectations. The runs share all other settings.</source>
        <translation>Jeder Lauf hat eigene Angaben für Name, Job-Parameter, Auswahl, Daten, Abfragen und Erwartungen. Alle anderen Einstellungen gelten für alle Läufe.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::TaskActions</name>
    <message>
        <source>Task &amp;Enabled</source>
        <translation>Task a&amp;ktiviert</translation>
    </message>
    <message>
        <source>Force &amp;True</source>
        <translation>&amp;True erzwingen</translation>
    </message>
    <message>
        <source>Force &amp;False</source>
        <translation>Fa&amp;lse erzwingen</translation>
    </message>
    <message>
        <source>&amp;Stub</source>
        <translation>Stu&amp;b</translation>
    </message>
    <message>
        <source>&amp;Limit the Next Run To</source>
        <translation>Nächsten &amp;Lauf beschränken auf</translation>
    </message>
    <message>
        <source>&amp;Only This Task</source>
        <translation>&amp;Nur diesen Task</translation>
    </message>
    <message>
        <source>This Task and All &amp;Before It</source>
        <translation>Diesen Task und alle da&amp;vor</translation>
    </message>
    <message>
        <source>This Task and All &amp;After It</source>
        <translation>Diesen Task und &amp;alle danach</translation>
    </message>
    <message>
        <source>The next run starts only this task, with the data that the scenario gives.</source>
        <translation>Der nächste Lauf startet nur diesen Task, mit den Daten, die das Szenario vorgibt.</translation>
    </message>
    <message>
        <source>The next run starts only this task and the tasks that it depends on.</source>
        <translation>Der nächste Lauf startet nur diesen Task und die Tasks, von denen er abhängt.</translation>
    </message>
    <message>
        <source>The next run starts at this task, with the data that the scenario gives. To use the last run&apos;s data instead, re-run from this task.</source>
        <translation>Der nächste Lauf beginnt bei diesem Task, mit den Daten, die das Szenario vorgibt. Um stattdessen die Daten des letzten Laufs zu verwenden, wiederholen Sie ab diesem Task.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::TaskFinder</name>
    <message>
        <source>Find a task</source>
        <translation>Task suchen</translation>
    </message>
    <message>
        <source>Matching tasks</source>
        <translation>Passende Tasks</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::TaskResultView</name>
    <message>
        <source>Query result</source>
        <translation>Abfrageergebnis</translation>
    </message>
    <message>
        <source>Notebook cells</source>
        <translation>Notebook-Zellen</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>Iterations or child tasks</source>
        <translation>Iterationen oder Untertasks</translation>
    </message>
    <message>
        <source>No.</source>
        <translation>Nr.</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>Eingabe</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Task</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Expect All of This Task</source>
        <translation>Alles von diesem Task erwarten</translation>
    </message>
    <message>
        <source>Expect This State and Output</source>
        <translation>Diesen Zustand und diese Ausgabe erwarten</translation>
    </message>
    <message>
        <source>Expect This Result</source>
        <translation>Dieses Ergebnis erwarten</translation>
    </message>
    <message>
        <source>fetching its output…</source>
        <translation>Ausgabe wird geladen…</translation>
    </message>
    <message>
        <source>reused from %1</source>
        <translation>übernommen aus %1</translation>
    </message>
    <message>
        <source>Iteration %1</source>
        <translation>Iteration %1</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::TimelinePanel</name>
    <message>
        <source>Critical path</source>
        <translation>Kritischer Pfad</translation>
    </message>
    <message>
        <source>Timeline of the run</source>
        <translation>Zeitachse des Laufs</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Task</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>Gewartet</translation>
    </message>
    <message>
        <source>Worked</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Dots: waiting</source>
        <translation>Punkte: Warten</translation>
    </message>
    <message>
        <source>Run the job to see when each task waits and works, and which tasks decide how long it takes.</source>
        <translation>Führen Sie den Job aus, um zu sehen, wann jeder Task wartet und arbeitet und welche Tasks die Dauer bestimmen.</translation>
    </message>
    <message>
        <source>◆ Critical path, %1: %2</source>
        <translation>◆ Kritischer Pfad, %1: %2</translation>
    </message>
    <message>
        <source>Each of these tasks waited for the one before it. To shorten the run, speed up one of them.</source>
        <translation>Jeder dieser Tasks hat auf den vorigen gewartet. Um den Lauf zu verkürzen, beschleunigen Sie einen davon.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::TourBar</name>
    <message>
        <source>Close the tour</source>
        <translation>Rundgang schließen</translation>
    </message>
    <message>
        <source>A scenario says how to run a job and what to expect. Pick one on the left, such as busy-day.</source>
        <translation>Ein Szenario legt fest, wie ein Job läuft und was erwartet wird. Wählen Sie links unter &apos;Szenarien&apos; eines aus, etwa busy-day.</translation>
    </message>
    <message>
        <source>Press Run in the toolbar. The job runs on this machine. The first run can take longer, since it installs Spark.</source>
        <translation>Klicken Sie in der Werkzeugleiste auf &apos;Ausführen&apos;. Der Job läuft auf diesem Rechner. Der erste Lauf dauert länger, da er Spark installiert.</translation>
    </message>
    <message>
        <source>Click a task in the graph. Its result, logs and tables appear in the tabs below.</source>
        <translation>Klicken Sie im Graphen auf einen Task. Sein Ergebnis, seine Logs und seine Tabellen erscheinen in den Tabs darunter.</translation>
    </message>
    <message>
        <source>The tabs below show the selected task&apos;s results. Now open the Data tab above the graph to see the rows of the run&apos;s tables.</source>
        <translation>Die unteren Tabs zeigen die Ergebnisse des gewählten Tasks. Öffnen Sie nun über dem Graphen den Tab &apos;Daten&apos;, um die Zeilen der Tabellen zu sehen.</translation>
    </message>
    <message>
        <source>Choose Test &gt; Save as Test. It saves this run&apos;s results as expectations that later runs must meet.</source>
        <translation>Wählen Sie Test &gt; Als Test speichern. Die Ergebnisse dieses Laufs werden zu Erwartungen, die spätere Läufe erfüllen müssen.</translation>
    </message>
    <message>
        <source>You have saved a test, which the command &apos;flowbench test&apos; runs. To learn more, choose Help &gt; Tutorial.</source>
        <translation>Sie haben einen Test gespeichert, den der Befehl &apos;flowbench test&apos; ausführt. Mehr erfahren Sie unter Hilfe &gt; Tutorial.</translation>
    </message>
    <message>
        <source>Tour finished</source>
        <translation>Rundgang beendet</translation>
    </message>
    <message>
        <source>Step %1 of %2</source>
        <translation>Schritt %1 von %2</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::TriggerPanel</name>
    <message>
        <source>Fire Triggers in the &amp;Local Workspace</source>
        <translation>Trigger im &amp;lokalen Workspace auslösen</translation>
    </message>
    <message>
        <source>Trigger preview</source>
        <translation>Trigger-Vorschau</translation>
    </message>
    <message>
        <source>Trigger</source>
        <translation>Trigger</translation>
    </message>
    <message>
        <source>Length of the time line</source>
        <translation>Länge der Zeitachse</translation>
    </message>
    <message>
        <source>How long each run takes</source>
        <translation>Dauer jedes Laufs</translation>
    </message>
    <message>
        <source>Runs in the preview</source>
        <translation>Läufe in der Vorschau</translation>
    </message>
    <message>
        <source>Runs that would be fired</source>
        <translation>Läufe, die ausgelöst würden</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Lauf</translation>
    </message>
    <message>
        <source>Fires at</source>
        <translation>Ausgelöst</translation>
    </message>
    <message>
        <source>Starts at</source>
        <translation>Beginn</translation>
    </message>
    <message>
        <source>Ends at</source>
        <translation>Ende</translation>
    </message>
    <message>
        <source>Changes that fired it</source>
        <translation>Auslösende Änderungen</translation>
    </message>
    <message>
        <source>Fire triggers in the local workspace</source>
        <translation>Trigger im lokalen Workspace auslösen</translation>
    </message>
    <message>
        <source>Whether triggers fire</source>
        <translation>Ob Trigger auslösen</translation>
    </message>
    <message>
        <source>Switching…</source>
        <translation>Wird umgeschaltet…</translation>
    </message>
    <message>
        <source>The local workspace is not running.</source>
        <translation>Der lokale Workspace läuft nicht.</translation>
    </message>
    <message>
        <source>On: jobs deployed there start by themselves.</source>
        <translation>An: Dort deployte Jobs starten von selbst.</translation>
    </message>
    <message>
        <source>Off: jobs deployed there start only when asked to.</source>
        <translation>Aus: Dort deployte Jobs starten nur auf Anforderung.</translation>
    </message>
    <message>
        <source>Such as 90s, 5m or 2h</source>
        <translation>Etwa 90s, 5m oder 2h</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>Zeitraum</translation>
    </message>
    <message>
        <source>A run takes</source>
        <translation>Laufdauer</translation>
    </message>
    <message>
        <source>Add a change</source>
        <translation>Änderung hinzufügen</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>The selected change</source>
        <translation>Die ausgewählte Änderung</translation>
    </message>
    <message>
        <source>drag it or use the arrows; Ctrl+arrows pick another</source>
        <translation>ziehen oder Pfeiltasten nutzen; Strg+Pfeiltasten wählen eine andere</translation>
    </message>
    <message>
        <source>Click a blue lane to place a change, or press Space on the time line.</source>
        <translation>Klicken Sie auf eine blaue Spur, um eine Änderung zu setzen, oder drücken Sie auf der Zeitachse die Leertaste.</translation>
    </message>
    <message>
        <source>Close this run to preview the triggers of a bundle&apos;s job.</source>
        <translation>Schließen Sie diesen Lauf, um die Trigger eines Bundle-Jobs in der Vorschau zu sehen.</translation>
    </message>
    <message>
        <source>Choose a job to see when its schedule or trigger would start it.</source>
        <translation>Wählen Sie einen Job, um zu sehen, wann sein Zeitplan oder Trigger ihn starten würde.</translation>
    </message>
    <message>
        <source>This job has no schedule or trigger, so it runs only when it is asked to.</source>
        <translation>Dieser Job hat weder Zeitplan noch Trigger und läuft daher nur auf Anforderung.</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Pausiert</translation>
    </message>
    <message>
        <source>The next %1 runs</source>
        <translation>Die nächsten %1 Läufe</translation>
    </message>
    <message>
        <source>Working out the runs…</source>
        <translation>Läufe werden berechnet…</translation>
    </message>
    <message>
        <source>times in %1</source>
        <translation>Zeiten in %1</translation>
    </message>
    <message>
        <source>The runs that your changes would fire appear here.</source>
        <translation>Hier erscheinen die Läufe, die Ihre Änderungen auslösen würden.</translation>
    </message>
    <message>
        <source>Enter a run&apos;s duration as 90s, 5m or 2h. It can be from one second to 30 days.</source>
        <translation>Geben Sie die Dauer eines Laufs als 90s, 5m oder 2h ein. Möglich ist eine Sekunde bis 30 Tage.</translation>
    </message>
    <message>
        <source>The trigger starts no run in this period.</source>
        <translation>Der Trigger startet in diesem Zeitraum keinen Lauf.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::TriggerTimeline</name>
    <message>
        <source>Time line of changes and runs</source>
        <translation>Zeitachse der Änderungen und Läufe</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>A file arrives at %1</source>
        <translation>Dateieingang: %1</translation>
    </message>
    <message>
        <source>%1 changes at %2</source>
        <translation>Änderung an %1: %2</translation>
    </message>
    <message>
        <source>fires at %1</source>
        <translation>löst aus: %1</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Dateien</translation>
    </message>
    <message>
        <source>Trigger</source>
        <translation>Trigger</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::TrustBar</name>
    <message>
        <source>Part of this bundle is written in Python</source>
        <translation>Ein Teil dieses Bundles ist in Python geschrieben</translation>
    </message>
    <message>
        <source>Trust This Folder</source>
        <translation>Diesem Ordner vertrauen</translation>
    </message>
    <message>
        <source>Trust this folder</source>
        <translation>Diesem Ordner vertrauen</translation>
    </message>
    <message>
        <source>Don&apos;t Trust</source>
        <translation>Nicht vertrauen</translation>
    </message>
    <message>
        <source>Do not trust this folder</source>
        <translation>Diesem Ordner nicht vertrauen</translation>
    </message>
    <message>
        <source>The answer was not saved.</source>
        <translation>Die Antwort wurde nicht gespeichert.</translation>
    </message>
    <message>
        <source>To load it, Flowbench installs the project&apos;s requirements and runs its code with your permissions.</source>
        <translation>Zum Laden installiert Flowbench die Abhängigkeiten des Projekts und führt dessen Code mit Ihren Rechten aus.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::WelcomePage</name>
    <message>
        <source>Flowbench</source>
        <translation>Flowbench</translation>
    </message>
    <message>
        <source>Open a Databricks bundle, change how a job runs, and watch it run on this machine. No account is needed.</source>
        <translation>Öffnen Sie ein Databricks-Bundle, ändern Sie, wie ein Job läuft, und sehen Sie ihm auf diesem Rechner dabei zu. Ein Konto ist nicht nötig.</translation>
    </message>
    <message>
        <source>Open a bundle…</source>
        <translation>Bundle öffnen…</translation>
    </message>
    <message>
        <source>Try the sample</source>
        <translation>Beispiel ausprobieren</translation>
    </message>
    <message>
        <source>Kept runs</source>
        <translation>Aufbewahrte Läufe</translation>
    </message>
    <message>
        <source>Or drop a bundle&apos;s folder or a run&apos;s archive on this window.</source>
        <translation>Oder ziehen Sie den Ordner eines Bundles oder das Archiv eines Laufs auf dieses Fenster.</translation>
    </message>
    <message>
        <source>Other clients&apos; runs</source>
        <translation>Läufe anderer Clients</translation>
    </message>
    <message>
        <source>Recent bundles</source>
        <translation>Zuletzt geöffnete Bundles</translation>
    </message>
    <message>
        <source>Open %1</source>
        <translation>%1 öffnen</translation>
    </message>
    <message>
        <source>New to Flowbench? Try the sample, and a short tour shows you around.</source>
        <translation>Neu bei Flowbench? Wählen Sie &apos;Beispiel ausprobieren&apos;, und ein kurzer Rundgang zeigt Ihnen das Wichtigste.</translation>
    </message>
</context>
<context>
    <name>flowbench::ui::WorkspaceBox</name>
    <message>
        <source>Workspace</source>
        <translation>Workspace</translation>
    </message>
    <message>
        <source>Local</source>
        <translation>Lokal</translation>
    </message>
    <message>
        <source>Sign in…</source>
        <translation>Anmelden…</translation>
    </message>
</context>
</TS>
