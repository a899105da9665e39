#include "language/unsupported.hpp"

#include <string>

namespace cogspan {

bool is_listed(std::string_view name, std::string_view list) {
    return !name.empty() && list.find(' ' + std::string(name) + ' ') != std::string_view::npos;
}

std::optional<std::string_view> lacking_feature(std::string_view name) {
    constexpr std::pair<std::string_view, std::string_view> features[] = {
        {"EMMA's eye movements",
         " :emma :visual-encoding-factor :visual-encoding-exponent :vis-obj-freq :freq-feature "
         ":eye-saccade-rate :saccade-base-time :saccade-feat-time :saccade-init-time "},
        {"adaptive noise", " :uan "},
        {"a hook on the definition of productions", " :add-production-hook "},
        {"ACT-R 5's learning of parameters and strengths", " :pl :al :pm "},
        {"ACT-R's short names for copies", " :short-copy-names "},
        {"hooks into hearing", " :aural-encoding-hook :aural-loc-hook "},

        {"the production buffer", " production> :production-activation "},
        {"multiple values", " !mv-bind! "},
        {"a way to load ACT-R's optional code, but for a (require-extra ...) that stands alone",
         " require-extra require-compiled "},
        {"modules written in Lisp",
         " define-module define-module-fct undefine-module define-parameter get-module get-module-fct "
         "compute-activation extend-chunks extend-manual-requests define-buffer "},
        {"ACT-R 6's device methods",
         " proc-display current-device current-device-interface build-vis-locs-for vis-loc-to-obj "
         "device-handle-keypress device-handle-click device-move-cursor-to device-speak-string "
         "rpm-window-key-event-handler rpm-window-click-event-handler "},
        {"several models at once", " with-model with-model-eval with-model-fct "},
        {"the options of a visual feature", " set-default-vis-loc-slots set-default-vis-loc-slots-fct "},
        {"hooks before events", " add-pre-event-hook "},
        {"devices of your own", " define-device define-interface notify-device notify-interface "
                                "start-hand-at-joystick1 start-hand-at-joystick2 "},
        {"code made while a model loads", " eval define-model define-model-fct "},
        {"system parameters", " ssp ssp-fct set-system-parameter-value get-system-parameter-value "},
        {"a way to load other files than those that its user names",
         " load load-act-r-model load-act-r-code actr-load compile-and-load smart-load "},
        {"a way to take chunks out of memory", " clear-dm "},
    };
    for (const auto& [feature, names] : features)
        if (is_listed(name, names)) return feature;
    return {};
}

bool is_display_only(std::string_view name) {
    return is_listed(
        name,
        " :trace-filter :style-warnings :cbct :crt "
        ":cst :lhst :rhst :blt :sblt :ncnar :dcnn :dcsc-hook :show-focus :use-tree "
        ":buffer-trace :buffer-trace-step :save-buffer-trace "
        ":traced-buffers :save-p-history :save-dm-history :save-buffer-history :save-trace "
        ":stable-loc-names :test-feats :force-visual-commands :optimize-visual "
        ":digit-duration :break :vwt :trace-mouse :show-gaze :eye-spot-color :al-show "
        "show-compilation-buffer-types print-blending-trace "
        "dm sdm pp whynot whynot-dm get-base-level pbreak punbreak buffer-chunk buffer-status pprint-chunks "
        "print-visicon print-audicon print-dm-finsts record-history model-output command-output "
        "act-r-output print-warning print princ prin1 pprint terpri fresh-line write-line "
        "write-string finish-output format hide-output unhide-output echo-act-r-output "
        "turn-off-act-r-output ");
}

bool is_definition(std::string_view name) {
    return is_listed(name, " defun defmacro defmethod defgeneric defstruct defclass deftype defpackage "
                           "declaim declare add-act-r-command ");
}

bool is_assignment(std::string_view name) {
    return is_listed(name,
                     " setf setq psetf psetq incf decf push pushnew pop defvar defparameter defconstant "
                     "sort nreverse nconc fill ");
}

bool runs_model(std::string_view name) {
    return is_listed(name, " run run-full-time run-until-time run-until-condition run-until-action "
                           "run-n-events ");
}

bool is_harmless_lisp(std::string_view name) {
    return is_assignment(name) ||
           is_listed(
               name,
               " if when unless and or progn prog1 block return return-from loop values time ignore-errors "
               "unwind-protect assert error warn no-output suppress-warnings read-time-value in-package "
               "export provide proclaim list list* cons car cdr caar cadr cdar cddr caddr first second "
               "third fourth fifth rest last butlast nth nthcdr elt append reverse remove "
               "remove-duplicates member find position count assoc acons getf copy-list copy-seq "
               "copy-tree make-list listp consp atom boundp fboundp coerce vector make-array aref svref "
               "make-string make-hash-table gethash remhash clrhash hash-table-count gensym random "
               "make-random-state get-universal-time get-internal-real-time sleep open close read-line "
               "probe-file make-pathname merge-pathnames namestring directory-namestring "
               "pathname-directory translate-logical-pathname ensure-directories-exist "
               "act-r-random act-r-noise permute-list correlation mean-deviation mp-time mp-time-ms "
               "get-time current-model buffer-read chunk-slot-value chunk-slot-value-fct "
               "get-parameter-value all-productions remove-act-r-command remove-act-r-command-monitor "
               "written-for-act-r-version ");
}

} // namespace cogspan
