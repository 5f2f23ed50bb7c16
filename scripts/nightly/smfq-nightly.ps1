<#
.SYNOPSIS
smfq nightly, with its news mailed through an SMTP relay. Run it in the folder that holds incoming\.
.PARAMETER Day
The last night to check, as YYYY-MM-DD; yesterday by default.
.PARAMETER MailTo
Who gets the mail, with commas between several. Without it, the news goes to stdout.
.PARAMETER MailFrom
Who the mail is from; the first who gets it by default.
.PARAMETER MailServer
The SMTP relay, as HOST or HOST:PORT.
.PARAMETER Send
Mails what is on standard input. smfq calls the script in this way.
.NOTES
-Metrics, -KeepDetail, -KeepHourly, -KeepDumps and -KeepPages are those options of smfq nightly.
#>
param(
    [string] $Day,
    [string] $MailTo = $env:SMFQ_MAIL_TO,
    [string] $MailFrom = $env:SMFQ_MAIL_FROM,
    [string] $MailServer = $env:SMFQ_MAIL_SERVER,
    [string] $Metrics,
    [string] $KeepDetail,
    [string] $KeepHourly,
    [string] $KeepDumps,
    [string] $KeepPages,
    [switch] $Send
)
Set-StrictMode -Version 3
$ErrorActionPreference = 'Stop'

if ($Send) {
    $news = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd()
    $subject, $text = $news -split "`n`n", 2
    $from = if ($MailFrom) { $MailFrom } else { $MailTo.Split(',')[0] }
    try {
        $relay = [uri] "smtp://$MailServer"
        $client = [Net.Mail.SmtpClient]::new($relay.Host)
        if (-not $relay.IsDefaultPort) { $client.Port = $relay.Port }
        $mail = [Net.Mail.MailMessage]::new($from, $MailTo, $subject, $text.Replace("`n", "`r`n"))
        $mail.SubjectEncoding = $mail.BodyEncoding = [Text.Encoding]::UTF8
        $client.Send($mail)
        $client.Dispose()
    } catch {
        [Console]::Error.WriteLine("smfq-nightly: $($_.Exception.GetBaseException().Message)")
        exit 1
    }
    exit 0
}

if ($args -or ($MailTo -and -not $MailServer)) {
    [Console]::Error.WriteLine('usage: smfq-nightly.ps1 [YYYY-MM-DD] [-MailTo ADDRESS -MailServer HOST]')
    exit 2
}
$words = @('nightly', '--quiet') + @($Day | Where-Object { $_ })
$options = @{
    'metrics' = $Metrics; 'keep-detail' = $KeepDetail; 'keep-hourly' = $KeepHourly
    'keep-dumps' = $KeepDumps; 'keep-pages' = $KeepPages
}
foreach ($name in $options.Keys) {
    if ($options[$name]) { $words += "--$name", $options[$name] }
}
# The zip has smfq.exe beside this script.
$env:PATH = $PSScriptRoot, $PSHOME, $env:PATH -join [IO.Path]::PathSeparator
if ($MailTo) {
    # Settings travel in the environment, as no quoting is safe in every version of PowerShell.
    $env:SMFQ_MAIL_TO, $env:SMFQ_MAIL_FROM, $env:SMFQ_MAIL_SERVER = $MailTo, $MailFrom, $MailServer
    $env:SMFQ_MAILER = $PSCommandPath
    $call = [Text.Encoding]::Unicode.GetBytes('& $env:SMFQ_MAILER -Send; exit $LASTEXITCODE')
    $shell = if ($PSVersionTable.PSEdition -eq 'Core') { 'pwsh' } else { 'powershell' }
    $words += '--notify', ("$shell -NoProfile -ExecutionPolicy Bypass -InputFormat None " +
        "-EncodedCommand $([Convert]::ToBase64String($call))")
}
smfq @words
exit $LASTEXITCODE
