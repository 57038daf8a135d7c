; Installs Mini Kafka for one user, with no admin rights. make-packages defines VERSION, FOLDER, ICON, OUTPUT and
; REMOVALS.
Target amd64-unicode
Name "Mini Kafka"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\Mini Kafka"
BrandingText "Mini Kafka ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Mini Kafka"
VIAddVersionKey FileDescription "Mini Kafka setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "Free software under the GNU General Public License, version 3"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\MiniKafka"

InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\minikafka.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your topics, lesson progress and settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be replaced or removed.
!macro WaitUntilClosed
    again:
    ClearErrors
    Delete "$INSTDIR\minikafka.exe"
    IfErrors 0 closed
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Mini Kafka is running. Close it, and press Retry." /SD IDCANCEL IDRETRY again
    Abort
    closed:
!macroend

Section
    !insertmacro WaitUntilClosed
    ; An earlier version removes its own files. With _?= it does so before this goes on.
    IfFileExists "$INSTDIR\uninstall-minikafka.exe" 0 +2
    ExecWait '"$INSTDIR\uninstall-minikafka.exe" /S _?=$INSTDIR'
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\uninstall-minikafka.exe"
    SetOutPath "$DOCUMENTS" ; The shortcut's current folder.
    CreateShortcut "$SMPROGRAMS\Mini Kafka.lnk" "$INSTDIR\minikafka.exe"
    ; A terminal in which `minikafka` works. The user's own PATH is not changed.
    CreateShortcut "$SMPROGRAMS\Mini Kafka terminal.lnk" "$SYSDIR\cmd.exe" \
        '/c set "PATH=$INSTDIR;%PATH%" && powershell -NoLogo' "$INSTDIR\minikafka.exe"

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Mini Kafka"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\minikafka.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Mini Kafka project"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-minikafka.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; It removes the installed files one by one, so a data folder that the user has put beside them stays.
Section Uninstall
    !insertmacro WaitUntilClosed
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall-minikafka.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Mini Kafka.lnk"
    Delete "$SMPROGRAMS\Mini Kafka terminal.lnk"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
